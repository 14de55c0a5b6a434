#include "tuning/search.hpp"

#include <doctest/doctest.h>

#include "gpu_sites.hpp"
#include "harness/printing.hpp"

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
    kernels = tunables_of(rows);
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

TEST_CASE("an argument goes to constant memory for occupancy or to lose a copy, and for nothing less") {
  CHECK(choice_for(400, {code(96, 0, 20)}, {code(64, 0, 32)}) == Mechanism::constant);
  CHECK(choice_for(400, {code(24, 432, 64, true)}, {code(26, 0, 64)}) == Mechanism::constant);
  CHECK(choice_for(400, {code(32, 16, 64)}, {code(24, 0, 64)}) == Mechanism::unknown);
  CHECK(choice_for(400, {code(32, 432, 64, true)}, {code(40, 0, 48)}) == Mechanism::unknown);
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
