#include <doctest/doctest.h>

#include <random>

#include "browser.hpp"
#include "harness/files.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "on a scan like that of LAMMPS, names tell kernels apart and the plots count them all") {
  unhooked_scan("md").save("md.db");
  const std::string script = R"(
    say(names().length, names()[0], texts(".why")[0], cells(names()[0], "Mechanism", "Closure"));
    toggle(names()[0]); press("Show 100 more"); press("Show"); say(all("tr.inner").length);
    choose("instantiations", "apart"); press("Show 100 more"); press("Show");
    const isWhole = (name) => name.parentElement.scrollWidth <= name.parentElement.clientWidth;
    say(new Set(names()).size, all(".named span").every(isWhole), totals());
    say(drawnIn(charts("sizes")[0]), charts("sizes")[0].config.data.bands[0].text);
    say(drawnIn(charts("reads")[0]), accounts("reads"));
    say(one("[data-plot=reads] figcaption p").textContent.slice(0, 18));
    say(plotLabels().some(({ text }) => text === "constant from 512"), accounts("launches"));
    search("pair7<"); await pause(); say(names().length, drawnIn(charts("sizes")[0]), drawnIn(charts("reads")[0]));)";
  const std::string reads =
      "230 Drawn: 230 of 270 kernels, 80 of them as a ring on a line over the sizes that they may have. Not drawn: 40 "
      "kernels "
      "(no device code was seen; it comes from a GPU build).";
  for (const char* command : {"report", "study"}) {
    CHECK(in_browser(page_of({command, "md.db"}), script) ==
          Words{"30 md::Compute<…> 240 instantiations constant|512–32,767", "240",
                "270 true 270 kernels · 30 argument, 240 constant", "270 40 somewhere here", reads,
                "100 of 200 kernels",
                "true Nothing to draw for 270 kernels: no count of launches; it comes from a run.", "4 4 4"});
  }
}

#ifndef __SANITIZE_ADDRESS__  // It would take minutes there, and the smaller pages run the same code.
TEST_CASE_FIXTURE(Scratch, "a page for 100,000 kernels is under 20 MB, lists them all, and says what it left out") {
  Sample sample;
  for (std::uint64_t i = 1; i <= 100'000; ++i) {
    const std::string number = std::to_string(i);
    sample.launch("physics::Package" + number + "::update_the_fluxes_of_the_cells_in_the_interior",
                  host_site(8 * (1 + i % 500), "Functor" + number), i);
  }
  sample.save("app.db");
  const std::string page = page_of({"report", "app.db"});
  CHECK(page.size() < 20'000'000);
  CHECK(in_browser(page, R"(
    say(all("*").length < 5000, totals().split(" · ")[0], drawnIn(charts("sizes")[0]), drawnIn(charts("launches")[0]));
    say(texts("#left-out p").map((line) => line.replace(/[\d,]{4,}/, "N").slice(0, 30)).join("|"));
    press("Closure"); press("Closure"); toggle(names()[0]); say(one(".details").textContent.includes("left out"));
    press("Show"); say(names().length); search("package99999"); say(names().length);)") ==
        Words{"true 100,000 kernels 100000 100000",
              "To stay under 20 MB, this page|For N kernels at the end of th|The middle is cut out of N lon", "true",
              "200", "1"});
}
#endif

TEST_CASE_FIXTURE(Scratch, "whatever the labels and counts, each row of the page has its own") {
  std::mt19937 random(1);
  Sample sample;
  std::map<std::string, std::uint64_t> launches;
  while (launches.size() < 60) {
    const std::string label = 'k' + std::to_string(launches.size()) + ':' + awkward_text(random);
    const std::uint64_t count = launches[label.substr(0, label.find(':'))] = 1 + random() % 4;
    sample.launch(label, host_site(8 * (1 + random() % 3)), count);
  }
  sample.save("app.db");
  Words expected;
  for (const auto& [number, count] : launches) expected.push_back(number + ' ' + std::to_string(count));
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    names().map((name) => `${name.split(":")[0]} ${cells(name, "Launches")}`).sort().forEach((line) => say(line));)") ==
        expected);
}

}  // namespace
}  // namespace kstat::test
