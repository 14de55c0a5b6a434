#include "tune/times.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "harness/printing.hpp"

namespace kstat::test {
namespace {

// A millisecond times `factor`, with a spread, and now and then a run that something else slowed down.
struct Machine {
  double spread;
  double disturbed;
  std::mt19937 random{12};

  Times times(double factor, std::size_t runs = usual_runs) {
    Times all(runs);
    for (std::uint64_t& time : all) {
      const double noise = std::lognormal_distribution<>(0, spread)(random);
      time =
          static_cast<std::uint64_t>(1e6 * factor * noise * (std::bernoulli_distribution(disturbed)(random) ? 3 : 1));
    }
    return all;
  }

  // How often in 2,000 searches each mechanism is chosen over constant memory.
  std::map<Mechanism, int> choices(double argument, double global, std::size_t runs = usual_runs) {
    std::map<Mechanism, int> counts;
    for (int i = 0; i < 2000; ++i) {
      ++counts[choose_by_time(
          times(1, runs), {{Mechanism::argument, times(argument, runs)}, {Mechanism::global, times(global, runs)}})];
    }
    return counts;
  }
};

TEST_CASE("with no real difference, under one search in 200 changes a kernel, however noisy the machine") {
  for (Machine machine : {Machine{0.001, 0}, Machine{0.05, 0}, Machine{0.5, 0}, Machine{0.05, 0.2}}) {
    CAPTURE(machine.spread);
    CHECK(machine.choices(1, 1)[Mechanism::unknown] > 1990);
    CHECK(machine.choices(1, 1, 20)[Mechanism::unknown] > 1990);
  }
}

TEST_CASE("a gain well beyond the noise is found, and the greater of two") {
  Machine machine{0.02, 0};
  CHECK(machine.choices(0.85, 1.2)[Mechanism::argument] > 1990);
  CHECK(machine.choices(0.85, 0.6)[Mechanism::global] > 1990);
}

TEST_CASE("a slower mechanism is never chosen, nor a sure gain of under 2 per cent") {
  CHECK(Machine{0.05, 0.1}.choices(1.1, 2)[Mechanism::unknown] == 2000);
  CHECK(Machine{0.0001, 0}.choices(0.985, 1)[Mechanism::unknown] == 2000);
}

TEST_CASE("more runs find a gain that disturbed runs hide") {
  Machine machine{0.02, 0.1};
  CHECK(machine.choices(0.8, 1)[Mechanism::argument] < 1600);
  CHECK(machine.choices(0.8, 1, 30)[Mechanism::argument] > 1900);
}

TEST_CASE("too few runs, or none, show no gain") {
  CHECK_FALSE(is_faster({1, 1, 1, 1}, {9, 9, 9, 9}));
  CHECK(is_faster({1, 1, 1, 1, 1}, {9, 9, 9, 9, 9}));
  CHECK(choose_by_time({}, {{Mechanism::argument, {1, 1, 1, 1, 1}}}) == Mechanism::unknown);
  CHECK(choose_by_time({9, 9, 9, 9, 9}, {{Mechanism::argument, {}}}) == Mechanism::unknown);
}

TEST_CASE("of all orders that two sets of 8 runs can have, as many count as faster as one in a thousand allows") {
  std::vector<int> is_other(16);
  std::fill(is_other.begin() + 8, is_other.end(), 1);
  int orders = 0;
  int faster = 0;
  do {
    std::array<Times, 2> sets;
    for (std::size_t i = 0; i < is_other.size(); ++i) sets.at(is_other[i] != 0 ? 1 : 0).push_back(100 + 100 * i);
    ++orders;
    faster += is_faster(sets[0], sets[1]) ? 1 : 0;
  } while (std::next_permutation(is_other.begin(), is_other.end()));
  CHECK(orders == 12870);
  // The partitions of 0 to 4 inversions. The 7 of five more would pass 12.87.
  CHECK(faster == 1 + 1 + 2 + 3 + 5);
}

}  // namespace
}  // namespace kstat::test
