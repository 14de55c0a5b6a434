#include "tune/search.hpp"

#include <doctest/doctest.h>

#include "gpu_sites.hpp"
#include "harness/printing.hpp"
#include "tune/tuning.hpp"

namespace kstat::test {
namespace {

DeviceCode code(std::uint32_t registers, std::uint64_t stack, std::uint32_t warps, bool copies = false) {
  DeviceCode result{"sm_90", registers, std::nullopt, stack, 0, false, {}, warps, 64};
  result.reads.copies_to_stack = copies;
  return result;
}

// Kernels `a` and `b`, of which Kokkos launches the first as an argument if it is small.
struct Two {
  Two(const Site& a, const Site& b) {
    sample.launch("a", a, 1).launch("b", b, 1);
    rows = kernel_rows(sample.profile, {});
    sort_rows(rows, Order::name);
    kernels = tunables_of(sample.profile, rows);
    for (const Tunable& kernel : kernels) searched.push_back({&kernel});
  }

  void set(std::size_t kernel, const std::vector<DeviceCode>& argument, const std::vector<DeviceCode>& constant) {
    searched.at(kernel).under = {{Mechanism::argument, {nullptr, argument, {}}},
                                 {Mechanism::constant, {nullptr, constant, {}}}};
  }
  void time(std::size_t kernel, std::uint64_t argument, std::uint64_t constant) {
    searched.at(kernel).under = {{Mechanism::argument, {nullptr, {}, Times(usual_runs, argument)}},
                                 {Mechanism::constant, {nullptr, {}, Times(usual_runs, constant)}}};
  }

  Sample sample;
  std::vector<KernelRow> rows;
  std::vector<Tunable> kernels;
  std::vector<Searched> searched;
};

Mechanism choice_for(std::uint64_t size, const std::vector<DeviceCode>& argument,
                     const std::vector<DeviceCode>& constant, Hint hint = Hint::none) {
  Site site = cuda_site(size, "A");
  site.hint = hint;
  Two two(site, cuda_site(8, "B"));
  two.set(0, argument, constant);
  choose_by_resources(two.searched);
  return two.searched[0].chosen;
}

TEST_CASE("a threshold inside a kernel's range leaves its mechanism unknown, unless no header can move it") {
  const auto outcome = [](Route route, Hint hint) {
    Site site = cuda_site(600, "A");
    site.source = Source::symbol;
    site.functor_size = site.closure_size = std::nullopt;
    site.kokkos_version = std::nullopt;
    site.backend = Backend::hip;
    site.exec_space = "HIP";
    site.mechanism = route == Route::graph || hint == Hint::force_global ? Mechanism::global : Mechanism::constant;
    site.linkage.route = route;
    site.hint = hint;
    const Two two(site, cuda_site(8, "B"));
    return Tuning{.threshold = 1024, .entries = {}}.outcome(two.kernels.at(0));
  };
  CHECK(outcome(Route::dispatch, Hint::none) == Mechanism::unknown);
  CHECK(outcome(Route::graph, Hint::none) == Mechanism::global);
  CHECK(outcome(Route::dispatch, Hint::force_global) == Mechanism::global);
}

TEST_CASE("a kernel becomes an argument only if nothing gets worse, on any architecture") {
  const DeviceCode usual = code(32, 8, 48);
  CHECK(choice_for(1000, {usual}, {usual}) == Mechanism::argument);
  CHECK(choice_for(1000, {code(30, 0, 64)}, {usual}) == Mechanism::argument);
  for (const DeviceCode& worse :
       {code(33, 8, 48), code(32, 16, 48), code(32, 8, 40), DeviceCode{"sm_90", {}, {}, 8, 0, false}}) {
    CHECK(choice_for(1000, {worse}, {usual}) == Mechanism::unknown);
    CHECK(choice_for(1000, {usual, worse}, {usual, usual}) == Mechanism::unknown);
  }
  CHECK(choice_for(1000, {}, {}) == Mechanism::unknown);
  CHECK(choice_for(5000, {usual}, {usual}) == Mechanism::unknown);
  CHECK(choice_for(1000, {usual}, {usual}, Hint::heavy) == Mechanism::unknown);
}

// With a trial in global memory whose code does or does not store into the closure.
Searched small_kernel(const DeviceCode& argument, const DeviceCode& constant, Writing in_global = Writing::no) {
  Two two(cuda_site(400, "A"), cuda_site(8, "B"));
  two.set(0, {argument}, {constant});
  two.searched[0].under[Mechanism::global].code = {constant};
  two.searched[0].under[Mechanism::global].code[0].reads.writes = in_global;
  choose_by_resources(two.searched);
  CHECK(two.searched[0].chosen == Mechanism::unknown);
  return two.searched[0];
}

TEST_CASE("an argument stays one, and the search says if constant memory would give occupancy or lose a copy") {
  CHECK((small_kernel(code(96, 0, 20), code(64, 0, 32)).ground == Ground::occupancy_with_hazard));
  CHECK((small_kernel(code(24, 432, 64, true), code(26, 0, 64)).ground == Ground::no_copy_with_hazard));
  CHECK((small_kernel(code(32, 16, 64), code(24, 0, 64)).ground == Ground::no_gain));
  CHECK((small_kernel(code(32, 432, 64, true), code(40, 0, 48)).ground == Ground::no_gain));
}

TEST_CASE("a store into the closure, one that is not ruled out, and collapsed code are no gain") {
  DeviceCode whole = code(96, 0, 20);
  DeviceCode lean = code(4, 0, 64);
  CHECK((small_kernel(whole, lean, Writing::yes).harm == Harm::writes_itself));
  CHECK((small_kernel(whole, lean, Writing::maybe).harm == Harm::unseen_in_trial));
  CHECK((small_kernel(whole, lean, Writing::unknown).harm == Harm::unseen_in_trial));
  whole.code_bytes = 4096;
  lean.code_bytes = 256;
  CHECK((small_kernel(whole, lean).harm == Harm::collapses));
}

// The argument mechanism takes half the time, and allows so many warps on the second of two architectures.
Mechanism timed_choice(const Site& site, std::optional<std::uint32_t> warps) {
  Two two(site, cuda_site(8, "B"));
  two.time(0, 500, 1000);
  for (auto& [mechanism, trial] : two.searched[0].under) {
    trial.code = {code(32, 0, 64)};
    trial.uncounted_code = {code(32, 0, 64)};
    trial.uncounted_code[0].arch = "sm_80";
    if (mechanism != Mechanism::argument) continue;
    trial.uncounted_code[0].warps = warps;
    trial.uncounted_code[0].registers = warps ? std::optional(2048 / *warps / 8 * 8) : std::nullopt;
  }
  choose_by_times(two.searched);
  return two.searched[0].chosen;
}

TEST_CASE("no time wins a move that may keep a tile or team from launching, on any architecture") {
  Site site = cuda_site(1000, "A");
  CHECK(timed_choice(site, 28) == Mechanism::argument);
  for (const Policy policy : {Policy::mdrange, Policy::team}) {
    site.policy = policy;
    site.max_threads.reset();
    CHECK(timed_choice(site, 32) == Mechanism::argument);  // Still 1,024 threads.
    CHECK(timed_choice(site, 28) == Mechanism::unknown);
    CHECK(timed_choice(site, std::nullopt) == Mechanism::unknown);
    site.max_threads = 256;
    CHECK(timed_choice(site, 28) == Mechanism::argument);
  }
  // Kokkos 5.2 allows no tile over 512 threads anyway.
  site.policy = Policy::mdrange;
  site.max_threads.reset();
  site.kokkos_version = 50200;
  CHECK(timed_choice(site, 16) == Mechanism::argument);
  CHECK(timed_choice(site, 12) == Mechanism::unknown);
}

TEST_CASE("no time wins a move that adds a hazard, which global memory in place of constant does only on CUDA") {
  for (const Backend backend : {Backend::cuda, Backend::hip}) {
    Site large = cuda_site(1000, "A");
    Site small = cuda_site(8, "B");
    large.backend = small.backend = backend;
    large.exec_space = small.exec_space = backend == Backend::hip ? "HIP" : "Cuda";
    Two two(large, small);
    two.time(0, 1000, 1000);
    two.time(1, 1000, 500);
    for (Searched& one : two.searched) one.under[Mechanism::global].times = Times(usual_runs, 100);
    choose_by_times(two.searched);
    CHECK(two.searched[0].chosen == (backend == Backend::hip ? Mechanism::global : Mechanism::unknown));
    CHECK(two.searched[1].chosen == Mechanism::unknown);
    CHECK((two.searched[1].ground == Ground::hazard));
  }
}

TEST_CASE("lambdas of one size move together, or one that would lose holds the other") {
  for (const std::uint64_t other_size : {1000U, 1008U}) {
    Two two(cuda_lambda(1000, "f"), cuda_lambda(other_size, "g"));
    two.set(0, {code(32, 0, 64)}, {code(32, 0, 64)});
    two.set(1, {code(40, 0, 48)}, {code(32, 0, 64)});
    choose_by_resources(two.searched);
    CHECK(two.searched[0].chosen == (other_size == 1000 ? Mechanism::unknown : Mechanism::argument));
    CHECK(two.searched[1].chosen == Mechanism::unknown);
  }
}

TEST_CASE("twins are judged by the sum of their times, and a kernel that did not run is left alone") {
  for (const std::uint64_t slowed : {1100U, 2000U}) {
    Two two(cuda_lambda(1000, "f"), cuda_lambda(1000, "g"));
    two.time(0, 500, 1000);
    two.time(1, slowed, 1000);
    choose_by_times(two.searched);
    for (const Searched& one : two.searched) {
      CHECK(one.chosen == (slowed == 1100 ? Mechanism::argument : Mechanism::unknown));
    }
  }
  Two two(cuda_site(1000, "A"), cuda_site(1000, "B"));
  two.time(0, 500, 1000);
  choose_by_times(two.searched);
  CHECK(two.searched[0].chosen == Mechanism::argument);
  CHECK(two.searched[1].chosen == Mechanism::unknown);
  CHECK((two.searched[1].ground == Ground::not_run));
}

}  // namespace
}  // namespace kstat::test
