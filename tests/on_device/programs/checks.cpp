// Launches each pattern and policy with closures of several sizes, and prints what kstat should say of them:
// lines of KIND LABEL NUMBER, where KIND is result, expected (by the host), launches, registers or nanoseconds.
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <string>

namespace {

using Space = Kokkos::DefaultExecutionSpace;
using Values = Kokkos::View<long*>;
using Team = Kokkos::TeamPolicy<>::member_type;

constexpr int side = 64;
constexpr int count = side * side;
constexpr int repeats = 3;

void report(const std::string& label, long result, long expected) {
  std::printf("result %s %ld\nexpected %s %ld\n", label.c_str(), result, label.c_str(), expected);
  std::printf("launches %s %d\n", label.c_str(), repeats);
}

long sum_of(const Values& values) {
  const auto copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), values);
  long sum = 0;
  for (int i = 0; i < count; ++i) sum += copy(i);
  return sum;
}

}  // namespace

// Every word of it has to arrive for a sum over all indexes to be right.
template <int Words>
struct Table {
  long words[Words];

  void fill(long seed) {
    for (int i = 0; i < Words; ++i) words[i] = (seed + i) * 7919 % 1009;
  }
  KOKKOS_FUNCTION long at(int i) const { return words[i % Words] + words[Words - 1 - i % Words]; }
};

template <int Words>
struct Store {
  Table<Words> table;
  Values out;
  KOKKOS_FUNCTION void operator()(int i) const { out(i) += table.at(i); }
  KOKKOS_FUNCTION void operator()(int i, int j) const { out(i * side + j) += table.at(i * side + j); }
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    if (team.team_rank() == 0) out(team.league_rank()) += table.at(team.league_rank());
  }
};

template <int Words>
struct Add {
  using value_type = long;
  Table<Words> table;
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += table.at(i); }
  KOKKOS_FUNCTION void operator()(int i, int j, long& sum) const { sum += table.at(i * side + j); }
  KOKKOS_FUNCTION void operator()(const Team& team, long& sum) const {
    if (team.team_rank() == 0) sum += table.at(team.league_rank());
  }
};

template <int Words>
struct Accumulate {
  using value_type = long;
  Table<Words> table;
  KOKKOS_FUNCTION void operator()(int i, long& sum, bool /*last*/) const { sum += table.at(i); }
};

struct Slow {
  Values out;
  long steps;
  KOKKOS_FUNCTION void operator()(int i) const {
    auto state = static_cast<unsigned long>(out(i));
    for (long step = 0; step < steps; ++step) state = (state ^ (state >> 7U)) * 6364136223846793005UL + 1;
    out(i) = static_cast<long>(state >> 1U);
  }
};

// The runtime's own answer, for the kernel that Kokkos launches.
template <class Functor>
void print_registers([[maybe_unused]] const std::string& label) {
#if defined(KOKKOS_ENABLE_CUDA)
  using Launch = Kokkos::Impl::CudaParallelLaunch<Kokkos::Impl::ParallelFor<Functor, Kokkos::RangePolicy<>, Space>>;
  cudaFuncAttributes attributes{};
  const bool has_answer =
      cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(Launch::get_kernel_func())) == 0;
  std::printf("registers %s %d\n", label.c_str(), has_answer ? attributes.numRegs : -1);
#elif defined(KOKKOS_ENABLE_HIP)
  using Launch = Kokkos::Impl::HIPParallelLaunch<Kokkos::Impl::ParallelFor<Functor, Kokkos::RangePolicy<>, Space>>;
  hipFuncAttributes attributes{};
  const bool has_answer =
      hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(Launch::get_kernel_func())) == 0;
  std::printf("registers %s %d\n", label.c_str(), has_answer ? attributes.numRegs : -1);
#endif
}

template <int Words>
void launch_lambda(const std::string& label, const Table<Words>& table, const Values& out) {
  Kokkos::parallel_for(
      label, Kokkos::RangePolicy<>(0, count), KOKKOS_LAMBDA(int i) { out(i) += table.at(i); });
}

// Each launch has another table, and no fence comes between those of a parallel_for. So a closure that is overwritten
// too soon gives a wrong sum.
template <int Words>
void check_size() {
  const auto check = [](const std::string& name, const auto& launch) {
    std::string label = name + '-' + std::to_string(Words * sizeof(long));
    const Values out("out", count);
    long result = 0;
    long expected = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      Table<Words> table{};
      table.fill(repeat);
      for (int i = 0; i < count; ++i) expected += table.at(i);
      long sum = 0;
      launch(label, table, out, sum);
      result += sum;
    }
    report(label, result + sum_of(out), expected);
    return label;
  };
  const Kokkos::RangePolicy<> range(0, count);
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> tiles({0, 0}, {side, side});
  const Kokkos::TeamPolicy<> teams(count, 1);
  using Label = const std::string&;
  using Data = const Table<Words>&;
  const auto store = [](const auto& policy) {
    return [policy](Label label, Data table, const Values& out, long& /*sum*/) {
      Kokkos::parallel_for(label, policy, Store<Words>{table, out});
    };
  };
  const auto add = [](const auto& policy) {
    return [policy](Label label, Data table, const Values& /*out*/, long& sum) {
      Kokkos::parallel_reduce(label, policy, Add<Words>{table}, sum);
    };
  };
  print_registers<Store<Words>>(check("for-range", store(range)));
  check("for-mdrange", store(tiles));
  check("for-team", store(teams));
  check("reduce-range", add(range));
  check("reduce-mdrange", add(tiles));
  check("reduce-team", add(teams));
  check("scan", [&](Label label, Data table, const Values& /*out*/, long& sum) {
    Kokkos::parallel_scan(label, range, Accumulate<Words>{table}, sum);
  });
  check("lambda", [](Label label, Data table, const Values& out, long& /*sum*/) { launch_lambda(label, table, out); });
}

// A kernel that takes far longer than its launch, timed from before the launch until after a fence.
void time_slow_kernel() {
  const Values out("out", 1);
  Kokkos::parallel_for("warm-up", 1, Slow{out, 1});
  Kokkos::fence();
  const Kokkos::Timer timer;
  Kokkos::parallel_for("slow", 1, Slow{out, 50'000'000});
  Kokkos::fence();
  std::printf("nanoseconds slow %.0f\n", timer.seconds() * 1e9);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  check_size<4>();
  check_size<256>();
  check_size<1024>();
  time_slow_kernel();
}
