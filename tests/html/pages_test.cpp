#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

const std::string hostile = "</script><script>console.log('ran')</script><img src=x onerror=console.log(1)>";

void save_app(const std::string& path, std::uint64_t flux_size) {
  Sample sample(flux_size);
  sample.launch("flux", host_site(flux_size, "Flux"), 10)
      .launch("update", host_site(96, "Update"), 300)
      .launch("walls", host_site(8, "Walls"), 20);
  for (const auto& [id, site] : sample.profile.sites) {
    if (site.functor_type != "Flux") continue;
    sample.profile.layouts[id] = {
        "flux.cpp", 7, {{0, false, "on", "bool", 0, 1, 1}, {0, false, "table", "double[]", 8, flux_size - 8, 8}}, true};
  }
  sample.save(path);
}

TEST_CASE_FIXTURE(Scratch, "the report's table sorts, searches and opens, with nothing in the console") {
  save_app("app.db", 600);
  CHECK(in_browser({"report", "app.db"}, R"(
    say(document.querySelector("#verdict").textContent.trim());
    say(names()); press("Launches"); say(names()); press("Launches"); say(names()); press("Closure"); say(names());
    search("UP"); say(names()); search("constant"); say(names());
    press("flux");
    say(all(".members tbody tr").map((row) => row.cells[2].textContent));
    say(document.querySelector(".advice li").textContent.slice(0, 10));
    say(all("canvas").map((canvas) => Chart.getChart(canvas).config.type));
    say(Chart.getChart(all("canvas")[0]).options.plugins.thresholdLines.thresholds.map((line) => line.bytes));
    say(performance.getEntriesByType("resource").length);)") ==
        Words{"1 kernel (3% of launches) would launch through constant memory.", "flux,update,walls",
              "update,walls,flux", "flux,walls,update", "flux,update,walls", "update", "flux",
              "on,[padding],table,[added by Kokkos]", "Move table", "bar,scatter", "512,32768", "0"});
}

TEST_CASE_FIXTURE(Scratch, "every page folds Kokkos's own kernels into one line, until it is opened or searched") {
  Sample()
      .launch("flux", host_site(600, "Flux"), 2)
      .launch("fill", host_site(64, "Kokkos::Impl::ViewFill<int>"), 1)
      .save("app.db");
  for (const Words& command : {Words{"report", "app.db"}, {"diff", "app.db", "app.db"}, {"study", "app.db"}}) {
    CHECK(in_browser(command, R"(
      say(names()); search("fill"); say(names()); search(""); press("Show 1 of Kokkos's own"); say(names().sort());)") ==
          Words{"flux", "fill", "fill,flux"});
  }
  CHECK(in_browser({"report", "app.db", "--kokkos-kernels"}, "say(names());") == Words{"flux,fill"});
}

TEST_CASE_FIXTURE(Scratch, "the console is really watched") {
  save_app("app.db", 600);
  CHECK(contains(in_browser({"report", "app.db"}, "missing();").at(0), "ReferenceError"));
}

TEST_CASE_FIXTURE(Scratch, "markup in a label, a type or a program's name stays text on every page") {
  Sample sample;
  sample.launch(hostile, host_site(600, "Type" + hostile), 1).run().program = hostile;
  sample.save("app.db");
  for (const Words& command : {Words{"report", "app.db"}, {"diff", "app.db", "app.db"}, {"study", "app.db"}}) {
    CHECK(in_browser(command, R"(all("tr.opens")[0].click(); say(names()); say(all("img").length);)") ==
          Words{hostile, "0"});
  }
}

TEST_CASE_FIXTURE(Scratch,
                  "a page follows the system's theme, and all that can be clicked can be reached by keyboard") {
  save_app("app.db", 600);
  const std::string script = R"(
    const shade = () => getComputedStyle(document.documentElement).colorScheme;
    say(shade()); document.querySelector("#theme").click(); say(shade());
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "/", bubbles: true }));
    say(document.activeElement.type);
    say(all("tr.opens").every((row) => row.querySelector("button").tabIndex === 0), all("#kernels th button").length);)";
  CHECK(in_browser({"report", "app.db"}, script) == Words{"light", "dark", "search", "true 8"});
  CHECK(in_browser({"report", "app.db"}, script, {"--blink-settings=preferredColorScheme=0"}).at(0) == "dark");
}

TEST_CASE_FIXTURE(Scratch, "the pages of a diff and a study show their own figures") {
  save_app("old.db", 104);
  save_app("new.db", 600);
  CHECK(in_browser({"diff", "old.db", "new.db"}, R"(
    say([...all("tr.opens")[0].cells].slice(0, 5).map((cell) => cell.textContent).join("|"));
    press("flux"); say(document.querySelector(".details p").textContent);
    search("same"); say(names());)") ==
        Words{"flux|grown|+496|136 → 632|argument → constant", "~ table (double): 96 → 592 bytes", "update,walls"});
  CHECK(in_browser({"study", "new.db", "--threshold", "1024"}, R"(
    say(all("#mechanism tbody tr").map((row) => row.cells[1].textContent + ": " + row.cells[2].textContent));)") ==
        Words{"own: 67%,threshold 1024: 100%"});
}

TEST_CASE_FIXTURE(Scratch, "with 10,000 kernels the document stays small, and sorting and search cover them all") {
  Sample sample;
  for (std::uint64_t i = 1; i <= 10'000; ++i) sample.launch('k' + std::to_string(i), host_site(8 * (1 + i % 500)), i);
  sample.save("app.db");
  CHECK(in_browser({"report", "app.db"}, R"(
    say(all("*").length < 5000); press("Launches"); say(names()[0], names().length);
    press("Show"); say(names().length); search("k9999"); say(names());)") ==
        Words{"true", "k10000 100", "200", "k9999"});
}

}  // namespace
}  // namespace kstat::test
