#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

// With the long names and wide ranges of LAMMPS, and with a run's columns too.
void save_wide_app(const std::string& path, std::uint64_t growth) {
  GpuSample sample(growth + 1);
  for (const std::uint32_t i : {1U, 9U}) {
    DeviceCode code = with_stack(100 * i + growth, true, plain_code("sm_90", 104'736 * i + growth));
    code.counts = {.fp64_ops = 1040 * i, .cas_loops = i, .int64_divisions = i};
    code.reads = {Reading::done, {{0, 2000 * i, Access::load}}};
    code.registers = 20 * i + growth;
    const std::string type =
        "LAMMPS_NS::PairReaxFFKokkos<LAMMPS_NS::TagPairReaxComputeTabulatedLJCoulombPreprocessed, " +
        std::to_string(i) + '>';
    sample.kernel(type, {code}, 1000 * i, 2600 * i + growth);
    add_members(sample, type, {{0, false, "d_neighbors", "Kokkos::View<double**, Kokkos::LayoutRight>", 0, 40, 8}});
  }
  sample.save(path);
}

const std::vector<Words> wide_pages{{"report", "new.db"}, {"diff", "old.db", "new.db"}, {"study", "new.db"}};

TEST_CASE_FIXTURE(Scratch, "at 1,280 and 1,366 pixels a row is one line of a table, and the plots are side by side") {
  save_wide_app("old.db", 0);
  save_wide_app("new.db", 64);
  for (const Words& command : wide_pages) {
    CAPTURE(command[0]);
    CHECK(in_windows(page_of(command), R"(
      const tops = (nodes) => new Set([...nodes].map((node) => node.getBoundingClientRect().top)).size;
      const table = one("#kernels table");
      const fits = table.offsetWidth <= table.parentElement.clientWidth;
      say(innerWidth, tops(one("tr.opens").cells), tops(all("[data-plot]")), fits);)",
                     {1280, 1366}) == Words{"1280 1 1 true", "1366 1 1 true"});
  }
}

TEST_CASE_FIXTURE(Scratch, "at 390 pixels no word breaks in the middle, and \"Sort by:\" has something after it") {
  const std::string script = R"(
    all("tr.group").forEach((row) => row.click());
    one("tr.opens:not(.group) button").click();
    all("details").forEach((list) => (list.open = true));
    await pause();
    const isOffered = (row) => row.offsetHeight > 0 && getComputedStyle(row, "::before").content.includes("Sort by");
    const { scrollWidth, clientWidth } = document.documentElement;
    const offers = all("thead tr").filter(isOffered).map((row) => all("button", row).length > 0);
    say(offers, scrollWidth <= clientWidth, brokenWords());)";
  save_wide_app("old.db", 0);
  save_wide_app("new.db", 64);
  must({build_path("examples/bin/simulation"), "192"}, with_library("app.db"));
  for (const Words& command : wide_pages) CHECK(in_windows(page_of(command), script, {390}) == Words{"true true "});
  CHECK(in_windows(page_of({"report", "app.db"}), script, {390}) == Words{"true true "});
}

}  // namespace
}  // namespace kstat::test
