// Launches tiles and teams, each with a label that says what it asks for. With an argument, it ends at the first
// large scratch, by an abort if Kokkos refuses that.
#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <stdexcept>
#include <string>

using Team = Kokkos::TeamPolicy<>;
template <unsigned Rank>
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<Rank>>;

struct Nothing {
  template <class... Arguments>
  KOKKOS_FUNCTION void operator()(const Arguments&... /*arguments*/) const {}
};

// Kokkos never calls this function.
struct IgnoredScratch : Nothing {
  std::size_t shmem_size(int team_size) const;
};

struct OwnScratch {
  using value_type = int;
  static std::size_t team_shmem_size(int /*team_size*/) { return 700; }
  KOKKOS_FUNCTION void operator()(const Team::member_type& /*team*/) const {}
  KOKKOS_FUNCTION void operator()(const Team::member_type& /*team*/, int& /*sum*/) const {}
};

namespace {
Team with_scratch(int level, int bytes) {
  return Team(1, Kokkos::AUTO).set_scratch_size(level, Kokkos::PerTeam(bytes));
}
}  // namespace

int main(int argc, char* /*argv*/[]) {
  const Kokkos::ScopeGuard guard;
  Kokkos::parallel_for("range", 4, Nothing{});
  for (const int side : {2, 40, 3}) Kokkos::parallel_for("tile 3 by 40", Box<2>({0, 0}, {9, 9}, {3, side}), Nothing{});
  Kokkos::parallel_for("default of rank 2", Box<2>({0, 0}, {3, 5000}), Nothing{});
  Kokkos::parallel_for("default of rank 3", Box<3>({0, 0, 0}, {3, 3, 5000}), Nothing{});
  Kokkos::parallel_for("empty", Box<2>({0, 0}, {0, 9}, {64, 64}), Nothing{});
  Kokkos::parallel_for("tile of 2048", Box<2>({0, 0}, {2, 2}, {2, 1024}), Nothing{});
  Kokkos::parallel_for("tile of 1024", Box<2>({0, 0}, {2, 2}, {32, 32}), Nothing{});
  using HostBox = Kokkos::MDRangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Rank<2>>;
  Kokkos::parallel_for("named space", HostBox({0, 0}, {2, 2}, {2, 1024}), Nothing{});
  for (const int bytes : {8, 4000, 16}) Kokkos::parallel_for("scratch 4000", with_scratch(0, bytes), Nothing{});
  for (const int bytes : {100000, 300000}) {
    try {
      Kokkos::parallel_for("scratch " + std::to_string(bytes), with_scratch(0, bytes), Nothing{});
    } catch (const std::runtime_error&) {  // Kokkos 5.2 refuses it on a host.
      if (argc > 1) std::abort();
    }
    if (argc > 1) return 0;
  }
  Kokkos::parallel_for("ignored", Team(1, Kokkos::AUTO), IgnoredScratch{});
  Kokkos::parallel_for("level 1", with_scratch(1, 300000), Nothing{});
  Kokkos::parallel_for("own 700 and 8", with_scratch(0, 8), OwnScratch{});
  int sum = 0;
  Kokkos::parallel_reduce("own 700", Team(1, Kokkos::AUTO), OwnScratch{}, sum);
}
