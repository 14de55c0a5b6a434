#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

const std::string hostile = "</script><script>console.log('ran')</script><img src=x onerror=console.log(1)>";

TEST_CASE_FIXTURE(Scratch, "the report's table sorts, searches and opens, with nothing in the console") {
  save_app("app.db", 600);
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    say(document.querySelector("#verdict").textContent.trim());
    say(names()); press("Launches"); say(names()); press("Launches"); say(names()); press("Closure"); say(names());
    search("UP"); say(names()); search("constant"); say(names());
    toggle("flux");
    say(all(".members tbody tr").map((row) => row.cells[2].textContent));
    say(document.querySelector(".advice li").textContent.slice(0, 10));
    say(plotLabels().filter(({ chart, text }) => chart === charts("sizes")[0] && text.includes("from")).map(({ text }) => text));
    say(performance.getEntriesByType("resource").length);)") ==
        Words{"1 kernel (3% of launches) would launch through constant memory.", "flux,update,walls",
              "update,walls,flux", "flux,walls,update", "flux,update,walls", "update", "flux",
              "on,[hole],table,[added by Kokkos]", "Move table", "constant from 512,global from 32,768", "0"});
}

TEST_CASE_FIXTURE(Scratch, "every page folds Kokkos's own kernels into one line, until it is opened or searched") {
  Sample()
      .launch("flux", host_site(600, "Flux"), 2)
      .launch("fill", host_site(64, "Kokkos::Impl::ViewFill<int>"), 1)
      .save("app.db");
  for (const Words& command : {Words{"report", "app.db"}, {"diff", "app.db", "app.db"}, {"study", "app.db"}}) {
    CHECK(in_browser(page_of(command), R"(
      say(names()); search("fill"); say(names()); search(""); press("Show 1 of Kokkos's own"); say(names().sort());)") ==
          Words{"flux", "fill", "fill,flux"});
  }
  CHECK(in_browser(page_of({"report", "app.db", "--kokkos-kernels"}), "say(names());") == Words{"flux,fill"});
}

TEST_CASE_FIXTURE(Scratch, "the console is really watched") {
  save_app("app.db", 600);
  CHECK(contains(in_browser(page_of({"report", "app.db"}), "missing();").at(0), "ReferenceError"));
}

TEST_CASE_FIXTURE(Scratch,
                  "markup in a label, a type, a member, a region or a program's name stays text on every page") {
  Sample sample;
  sample.launch(hostile, host_site(600, "Type" + hostile), 9, sample.region(hostile)).run().program = hostile;
  add_members(sample, "Type" + hostile, {{0, false, hostile, hostile, 0, 600, 8}});
  sample.save("app.db");
  for (const Words& command : {Words{"report", "app.db"}, {"diff", "app.db", "app.db"}, {"study", "app.db"}}) {
    CHECK(in_browser(page_of(command), R"(all("tr.opens")[0].click(); say(names()); say(all("img").length);)") ==
          Words{hostile, "0"});
  }
}

TEST_CASE_FIXTURE(Scratch,
                  "a page follows the system's theme, and all that can be clicked can be reached by keyboard") {
  save_app("app.db", 600);
  const std::string script = R"(
    const shade = () => getComputedStyle(document.documentElement).colorScheme;
    say(shade()); document.querySelector("#theme").click();
    dispatchEvent(new Event("beforeprint")); const printed = shade(); dispatchEvent(new Event("afterprint"));
    say(shade(), printed);
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "/", bubbles: true }));
    say(document.activeElement.type);
    say(all("tr.opens").every((row) => row.querySelector("button").tabIndex === 0), all("#kernels th button").length);)";
  CHECK(in_browser(page_of({"report", "app.db"}), script) == Words{"light", "dark light", "search", "true 8"});
  CHECK(in_browser(page_of({"report", "app.db"}), script, {"--blink-settings=preferredColorScheme=0"}).at(0) == "dark");
}

TEST_CASE_FIXTURE(Scratch, "a build without Chart.js says so, and has its tables") {
  save_app("app.db", 600);
  const std::string page = must({KSTAT_WITHOUT_CHARTS, "report", "app.db", "--format", "html"}).out;
  CHECK(!contains(page, "Chart.js Contributors"));
  CHECK(in_browser(page, R"(
    say(typeof Chart, all("canvas").length, one("#plots").innerText);
    search("table"); await pause(); one("#theme").click(); toggle("flux"); say(names(), all(".advice").length);)") ==
        Words{"undefined 0 This kstat was built without Chart.js, so it has no plots.", "flux 1"});
}

}  // namespace
}  // namespace kstat::test
