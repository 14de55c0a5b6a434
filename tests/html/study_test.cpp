#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a study's page has a row for each set of rules") {
  save_app("app.db", 600);
  CHECK(in_browser(page_of({"study", "app.db", "--threshold", "1024"}), R"(
    say(all("#mechanism tbody tr").map((row) => row.cells[1].textContent + ": " + row.cells[2].textContent));
    say(all("th").filter((heading) => !heading.title).length);)") == Words{"own: 67%,threshold 1024: 100%", "0"});
}

TEST_CASE_FIXTURE(Scratch, "each application's panel has its own thresholds, and those of the other rules") {
  gpu_sample().save("old.db");
  Site site = cuda_site(600, "Flux", Mechanism::argument);
  site.kokkos_version = 50200;
  site.record_offset = 512;
  Sample sample(2);
  sample.launch("flux", site, 1).run().program = "newer";
  sample.save("new.db");
  CHECK(in_browser(page_of({"study", "old.db", "new.db", "--threshold", "1024"}), R"(
    const lines = plotLabels().filter(({ text }) => text.includes(" from "));
    for (const panel of charts("sizes")) say(lines.filter(({ chart }) => chart === panel).map(({ text }) => text).join("|"));
    say(one("#notices").textContent.includes('under the first rules, "own"'));)") ==
        Words{"constant from 512|threshold 1024: constant from 1,024|global from 32,768",
              "threshold 1024: constant from 1,024|global from 32,768", "true"});
}

TEST_CASE_FIXTURE(Scratch, "after Back, the controls, the figures and the rows agree") {
  save_app("app.db", 600);
  write_file("elsewhere.html", "<script>setTimeout(() => history.back(), 100)</script>");
  CHECK(in_windows(page_of({"study", "app.db"}), R"(
    await pause();
    const isBack = performance.getEntriesByType("navigation")[0].type === "back_forward";
    if (!isBack) {
      choose("mechanism", "launches"); choose("plot", "launches"); search("argument"); press("Closure");
      await pause();
    }
    say(isBack, all("select, input").map(({ value }) => value), names(),
        texts("#mechanism [data-title=Argument]"), drawnIn(charts("sizes")[0]));
    if (!isBack) location = "elsewhere.html";)",
                   {1300}) == Words{"false launches,kernels,launches,argument update,walls 97% 320",
                                    "true launches,kernels,launches,argument update,walls 97% 320"});
}

TEST_CASE_FIXTURE(Scratch, "a study draws its applications apart, and each plot counts what its table does") {
  unhooked_scan("md", 1).save("md.db");
  save_app("app.db", 600);
  CHECK(in_browser(page_of({"study", "md.db", "app.db"}), R"(
    say(texts("[data-plot=sizes] h3"), charts("sizes").map(drawnIn), totals().split(" · ")[0]);
    const [md, app] = charts("sizes");
    say(md.scales.x.min === app.scales.x.min, md.scales.x.max === app.scales.x.max);
    const marks = [...md.data.datasets.flatMap(({ data }) => data), ...md.config.data.bands];
    const past = marks.filter(({ x, from }) => (from ?? x) >= 9).reduce((sum, { y }) => sum + y, 0);
    say(`${Math.round((100 * past) / 270)}%`, texts(".name, [data-title=Constant]", all("#mechanism tbody tr")[1]));
    choose("plot", "launches"); say(accounts("sizes"));)") ==
        Words{"md,app 270,3 273 kernels", "true true", "89% md,89%",
              "Nothing to draw for 270 kernels: no count of launches; it comes from a run.,Drawn: 3 of 3 kernels."});
}

}  // namespace
}  // namespace kstat::test
