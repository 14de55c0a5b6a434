#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

// The sample's instantiation i has 2,000 + 40i bytes, and the first 100 read 64.
TEST_CASE_FIXTURE(Scratch, "a corner, a dragged box and a bar of a plot each filter the table") {
  unhooked_scan("md").save("md.db");
  CHECK(in_browser(page_of({"report", "md.db"}), R"(
    const listed = () => say(totals().split(" · ")[0]);
    const [[reads], [sizes]] = [charts("reads"), charts("sizes")];
    const at = (size, read) => [Math.log2(size), Math.log2(read)];
    press("List the 100 in the shaded corner"); listed(); say(texts(".why")[0], document.activeElement.id);
    press("Show all"); listed();
    drag(reads, at(20000, 200), at(20000, 200)); listed();
    drag(reads, at(1000, 128), at(4020, 40)); listed();
    drag(sizes, [6.2, 20], [6.2, 20]); listed();
    drag(sizes, [6.2, 20], [7.7, 20]); listed();)") ==
        Words{"100 of 270 kernels, past the threshold but reading less than it", "100 of 240 instantiations kernels",
              "270 kernels", "100 of 270 kernels, past the threshold but reading less than it",
              "51 of 270 kernels, in the box that you dragged", "4 of 270 kernels, from 64 to 90 bytes",
              "24 of 270 kernels, from 64 to 255 bytes"});
}

TEST_CASE_FIXTURE(Scratch, "a study's histogram counts the kernels or launches on each side of each threshold") {
  unhooked_scan("md").save("md.db");
  // 4,000 is the size of instantiation 50, and 40 instantiations have any size from 512 to 32,767.
  CHECK(in_browser(page_of({"study", "md.db", "--threshold", "4000"}), R"(
    texts(".split").forEach((line) => say(line));
    press("80 kernels below"); say(totals().split(" · ")[0]);)") ==
        Words{"constant from 512: 30 kernels below it, 240 kernels at or above it",
              "threshold 4000: constant from 4,000: 80 kernels below it, 150 kernels at or above it, 40 kernels on "
              "either side of it",
              "global from 32,768: 270 kernels below it, 0 kernels at or above it",
              "80 of 270 kernels, below 4,000 bytes"});
  save_app("app.db", 600);
  CHECK(in_browser(page_of({"study", "app.db"}), R"(choose("plot", "launches"); say(texts(".split")[0]);)") ==
        Words{"constant from 512: 320 launches below it, 10 launches at or above it"});
}

TEST_CASE_FIXTURE(Scratch, "each bar of a diff has a label beside it") {
  save_app("old.db", 104);
  save_app("new.db", 600);
  CHECK(in_browser(page_of({"diff", "old.db", "new.db"}), R"(
    toggle("flux");
    const labels = (part) => all(".bytes", part).map((bar) => bar.previousSibling.innerText);
    say(labels(rowOf("flux"))); say(labels(one(".details")));)") == Words{"old,new", "old: 136 bytes,new: 632 bytes"});
}

}  // namespace
}  // namespace kstat::test
