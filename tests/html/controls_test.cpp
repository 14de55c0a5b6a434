#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a search says which field matched in each row, and can keep one field's rows") {
  Site sum = cuda_site(96, "Sum", Mechanism::argument);
  sum.pattern = Pattern::reduce;
  Sample sample;
  sample.launch("huge", cuda_site(40000, "Huge", Mechanism::global), 4)
      .launch("to_global", cuda_site(96, "Convert", Mechanism::argument), 3)
      .launch("halo", cuda_site(96, "Halo<Reducer>", Mechanism::argument), 2)
      .launch("sum", sum, 1);
  add_members(sample, "Halo<Reducer>", {{0, false, "global_ids", "long[12]", 0, 96, 8}});
  sample.save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    const found = () => say(names().map((name) => `${name}: ${texts(".why", rowOf(name))}`).join(" | "));
    search("global"); found(); say(texts("#matched button"), texts("mark").length);
    press("mechanism: 1"); say(names(), totals().split(" · ")[0]);
    press("Show all matches"); say(names().length);
    search("reduce"); found();
    search("<RED lo"); say(texts("mark"), names());)") ==
        Words{"huge: Matches mechanism: global | to_global: Matches name | halo: Matches member: global_ids",
              "mechanism: 1 kernel,name: 1 kernel,member: 1 kernel 3", "huge 1 of 4 kernels, matched in mechanism", "3",
              "halo: Matches functor: Halo<Reducer> | sum: Matches pattern: reduce", "lo,lo,<Red halo"});
}

TEST_CASE_FIXTURE(Scratch, "a search of a diff for \"changed\" finds what changed, and not what is unchanged") {
  save_app("old.db", 104);
  save_app("new.db", 600);
  CHECK(in_browser(page_of({"diff", "old.db", "new.db"}), R"(search("changed"); say(names(), texts(".why"));)") ==
        Words{"flux Matches change: changed (grown)"});
}

TEST_CASE_FIXTURE(Scratch, "\"Go to\" moves the focus, and the default order can be restored") {
  save_app("app.db", 600);
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    say(all("nav button").map((button) => (button.click(), document.activeElement.id)));
    const offers = () => all("button").some(({ hidden, textContent }) => !hidden && textContent === "Default order");
    say(names(), offers()); press("Launches"); say(names(), offers());
    press("Default order"); say(names(), offers(), all("[aria-sort]").length, document.activeElement.id);)") ==
        Words{"work,plots,kernels,findings,step", "flux,update,walls false", "update,walls,flux true",
              "flux,update,walls false 0 kernels"});
}

TEST_CASE_FIXTURE(Scratch, "the search box stays in place while the table and the plots above it change") {
  unhooked_scan("md").save("md.db");
  CHECK(in_windows(page_of({"report", "md.db"}), R"(
    const box = one("input[type=search]");
    const place = () => box.getBoundingClientRect();
    let moved = 0;
    for (const block of ["start", "center"]) {
      box.scrollIntoView({ block });
      const first = place();
      const look = () => (moved = Math.max(moved, Math.hypot(place().x - first.x, place().y - first.y)));
      for (const text of ["small1", "small1x", ""]) { search(text); look(); await pause(); look(); }
    }
    say(innerWidth, moved < 2);)",
                   {1280, 390}) == Words{"1280 true", "390 true"});
}

}  // namespace
}  // namespace kstat::test
