#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a diff's page shows the members that grew, and calls a kernel what its verdict does") {
  save_app("old.db", 104);
  save_app("new.db", 600);
  CHECK(in_browser(page_of({"diff", "old.db", "new.db"}), R"(
    say(cells("flux", "Change", "Growth", "Closure", "Mechanism"));
    toggle("flux"); say(one(".details p").textContent);
    say(texts("#verdict p")[1]); say(texts("#next p").at(-1));
    search("unchanged"); say(names(), cells("walls", "Change")); say(totals());)") ==
        Words{"grown|+496|136 → 632|argument → constant", "~ table (double[]): 96 → 592 bytes", "1 grown, 2 unchanged.",
              "Next: kstat explain new.db flux", "update,walls unchanged", "2 of 3 kernels · 2 unchanged"});
  const std::string table = must(kstat({"diff", "old.db", "new.db", "--all"})).out;
  CHECK(contains(table, "\n unchanged "));
  CHECK(!contains(table, " same "));
}

TEST_CASE_FIXTURE(Scratch, "a diff's page shows kernels that are new, gone, grown and tuned, with their device code") {
  Sample before;
  before.launch("flux", cuda_site(200, "Flux", Mechanism::argument), 50)
      .launch("forced", cuda_site(1000, "Tuned", Mechanism::constant), 10)
      .launch("dropped", cuda_site(8, "Dropped", Mechanism::argument), 10);
  add_code(before, "Flux", 32, {{0, 8, Access::load}});
  add_code(before, "Tuned", 128, {});
  before.save("old.db");
  gpu_sample().save("new.db");
  CHECK(in_browser(page_of({"diff", "old.db", "new.db"}), R"(
    for (const name of ["flux", "huge", "dropped", "forced"]) {
      say(cells(name, "Change", "Mechanism", "Tuned from", "Reads", "Registers", "Occupancy"));
      toggle(name);
    }
    say(all(".strip", rowOf("flux")).length, texts(".details h3").filter((title) => title.length === 3));
    say(drawnIn(charts("reads")[0]), drawnIn(charts("launches")[0])); say(accounts("launches"));
    say(all("th").filter((heading) => !heading.title).length);)") ==
        Words{"grown|argument → constant||8 → 16|32 → 64|100% → 50%", "new|global||39,908|32|100%", "gone|argument||||",
              "mechanism|constant → argument|not tuned → constant|0 → ?|128 → ?|25% → ?", "2 Old,New,Old,New,New,Old",
              "4 8", "Drawn: 3 of 3 old and 5 of 6 new kernels. Not drawn: 1 kernel (launched on the host).", "0"});
}

}  // namespace
}  // namespace kstat::test
