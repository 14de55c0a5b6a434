// The gaps and faults that follow from a profile's kernels.
#include <kstat/record.h>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// Kernels k0, k1… of 8 bytes each.
Sample small_kernels(int count) {
  Sample sample(static_cast<Id>(count));
  for (int i = 0; i < count; ++i) sample.launch('k' + std::to_string(i), host_site(8, 'K' + std::to_string(i)), 1);
  return sample;
}

// One kernel, compiled for each of `archs`. Its occupancy is not known.
void save_compiled(const std::string& path, const Words& archs, std::optional<std::uint32_t> registers) {
  // The second kernel stays as it is, since a gap that hid all kernels would be an error.
  Sample sample = small_kernels(2);
  for (const auto& [id, site] : sample.profile.sites) {
    for (const std::string& arch : archs) {
      DeviceCode& code = sample.profile.device_code[id].emplace_back();
      code.arch = arch;
      code.registers = id == sample.profile.sites.begin()->first ? registers : 32;
      code.stack_bytes = 0;
    }
  }
  sample.save(path);
}

TEST_CASE_FIXTURE(Scratch, "the captures of a graph node are noted, since no flag would show them") {
  for (const Route route : {Route::graph, Route::dispatch, Route::foreign}) {
    Site site = symbol_site("Node", Mechanism::argument, 96);
    site.linkage.route = route;
    Sample().launch("node", site, 1).save(std::string(word(route)) + ".db");
  }
  check_noted_gap({"lint", "graph.db"}, "bypassed-captures");
  check_no_gap({"lint", "graph.db"}, "no-debug-info");
  check_strict_gap({"lint", "dispatch.db"}, "no-debug-info");
  check_strict_gap({"lint", "foreign.db"}, "no-debug-info");
}

TEST_CASE_FIXTURE(Scratch, "kernels that are gone, exempt or never hooked are noted") {
  small_kernels(10).save("ten.db");
  small_kernels(9).save("nine.db");
  small_kernels(10).launch("large", host_site(800, "Large"), 1).save("large.db");
  small_kernels(10).launch("library", std::nullopt, 1).save("unhooked.db");
  check_noted_gap({"check", "nine.db", "--baseline", "ten.db", "--only", "mechanism"}, "gone");
  check_noted_gap({"check", "large.db", "--baseline", "ten.db", "--only", "mechanism", "--allow-new"}, "allowed-new");
  check_noted_gap({"check", "unhooked.db", "--baseline", "unhooked.db", "--only", "mechanism"}, "never-hooked");
  for (const char* name : {"gone", "allowed-new", "never-hooked"})
    check_no_gap({"check", "ten.db", "--baseline", "nine.db", "--only", "mechanism", "--allow-new"}, name);

  write_file("budget.csv", "label,max_closure_size\nk*,511\n");
  check_noted_gap({"check", "large.db", "--budget", "budget.csv"}, "no-limit");
  check_no_gap({"check", "ten.db", "--budget", "budget.csv"}, "no-limit");
}

TEST_CASE_FIXTURE(Scratch, "an estimate whose range passes the limit is borderline, and the check notes that") {
  Site lambda = host_site(464, "f()::<lambda(int)>");
  *lambda.traits |= KSTAT_TRAIT_LAMBDA;
  Sample().launch("near", lambda, 1).save("app.db");
  const Words near{"check", "app.db", "--max-closure-size", "511"};
  check_noted_gap(near, "too-near");
  CHECK(severity_in_csv(near, "borderline") == "note");
  const Words far{"check", "app.db", "--max-closure-size", "4096"};
  check_no_gap(far, "too-near");
  CHECK(severity_in_csv(far, "borderline") == "");
}

TEST_CASE_FIXTURE(Scratch, "resources that are unknown, or on a new architecture, are gaps") {
  save_compiled("old.db", {"sm_990"}, 32);
  save_compiled("more_registers.db", {"sm_990"}, 200);
  save_compiled("no_registers.db", {"sm_990"}, std::nullopt);
  save_compiled("two_archs.db", {"sm_990", "sm_991"}, 32);
  const auto against_old = [](const char* input) {
    return Words{"check", input, "--baseline", "old.db", "--only", "resources"};
  };
  check_strict_gap(against_old("more_registers.db"), "unknown-occupancy");
  check_strict_gap(against_old("no_registers.db"), "unknown-resources");
  check_noted_gap(against_old("two_archs.db"), "new-architecture");
  for (const char* name : {"unknown-occupancy", "unknown-resources", "new-architecture"})
    check_no_gap(against_old("old.db"), name);
}

TEST_CASE_FIXTURE(Scratch, "a worse mechanism, and each limit of a budget, fails under its own name") {
  Sample(1).launch("flux", host_site(8, "Flux"), 1).save("small.db");
  Sample(2).launch("flux", host_site(800, "Flux"), 1).save("large.db");
  write_file("mechanism.csv", "label,max_mechanism\nflux,argument\n");
  write_file("functor.csv", "label,max_functor_size\nflux,799\n");
  for (const auto& [name, options] :
       {std::pair<std::string, Words>{"worse", {"--baseline", "small.db", "--only", "mechanism"}},
        {"mechanism", {"--budget", "mechanism.csv"}},
        {"functor-size", {"--budget", "functor.csv"}}}) {
    CHECK(severity_in_csv(Words{"check", "large.db"} + options, name) == "error");
    CHECK(run(kstat(Words{"check", "large.db"} + options)).status == 1);
    CHECK(run(kstat(Words{"check", "small.db", "--strict"} + options)).status == 0);
  }
}

}  // namespace
}  // namespace kstat::test
