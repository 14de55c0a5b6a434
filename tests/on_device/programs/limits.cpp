// Launches at the limits of a GPU and of Kokkos.
//   limits            Asks for too much in each case, and prints "case CASE SIZE". No kernel runs.
//   limits CASE SIZE  Launches one case with that many threads or bytes. The status is 0 only if its kernel ran.
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <string>

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define KSTAT_UNROLL _Pragma("unroll")
#else
#define KSTAT_UNROLL
#endif

namespace {

constexpr bool on_gpu = !Kokkos::SpaceAccessibility<Kokkos::DefaultExecutionSpace, Kokkos::HostSpace>::accessible;
constexpr int held = 80;

using Values = Kokkos::View<double*>;
using Team = Kokkos::TeamPolicy<>::member_type;

bool only_asks = true;

}  // namespace

struct Light {
  Values out;
  KOKKOS_FUNCTION void operator()(int i, int j) const { (*this)(i, j, 0); }
  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    if (i + j + k == 0) out(0) = 1;
  }
  KOKKOS_FUNCTION void operator()(const Team& team) const { (*this)(team.league_rank(), team.team_rank()); }
};

// It keeps `held` doubles alive at once, which takes over 128 registers.
struct Heavy {
  using value_type = double;
  Values out;
  int rounds;

  KOKKOS_FUNCTION void operator()(int i, int j) const {
    double state[held];
    KSTAT_UNROLL
    for (int k = 0; k < held; ++k) state[k] = out(1 + k);
    for (int round = 0; round < rounds; ++round) {
      KSTAT_UNROLL
      for (int k = 0; k < held; ++k) state[k] += state[(k + 11) % held] * state[(k + 29) % held];
    }
    double sum = 1;
    KSTAT_UNROLL
    for (const double value : state) sum += value;
    if (i + j == 0) out(0) = sum;
  }
  KOKKOS_FUNCTION void operator()(const Team& team) const { (*this)(team.league_rank(), team.team_rank()); }
  KOKKOS_FUNCTION void operator()(const Team& team, double& /*sum*/) const { (*this)(team); }
};

namespace {

// The tile is `size` long in one dimension. Kokkos would abort on a large one, so one that is only asked for is set
// afterwards.
template <unsigned Rank, class... Bounds, class Functor>
void tiled(const std::string& label, unsigned dimension, int size, const Functor& functor) {
  using Policy = Kokkos::MDRangePolicy<Kokkos::Rank<Rank>, Bounds...>;
  typename Policy::point_type upper{};
  for (unsigned i = 0; i < Rank; ++i) upper[i] = i == dimension && !only_asks ? size : 1;
  Policy policy(typename Policy::point_type{}, upper, upper);
  policy.m_tile[dimension] = size;
  if (only_asks) policy.m_num_tiles = 0;
  Kokkos::parallel_for(label, policy, functor);
}

// A host has no large teams.
Kokkos::TeamPolicy<> teams(int size) {
  return on_gpu ? Kokkos::TeamPolicy<>(only_asks ? 0 : 1, size, 1) : Kokkos::TeamPolicy<>(1, Kokkos::AUTO);
}

void launch(const std::string& label, int size, const Values& out) {
  double sum = 0;
  if (label == "tile") tiled<2>(label, 0, size, Light{out});
  if (label == "bounds") tiled<2, Kokkos::LaunchBounds<128>>(label, 0, size, Light{out});
  if (label == "depth") tiled<3>(label, 2, size, Light{out});
  if (label == "registers") tiled<2>(label, 0, size, Heavy{out, size / 100});
  // A policy throws at over 1,024 threads, before any tool hears of it. So this team is limited by its registers.
  if (label == "team") Kokkos::parallel_for(label, teams(size), Heavy{out, size / 100});
  if (label == "reduction") Kokkos::parallel_reduce(label, teams(size), Heavy{out, size / 100}, sum);
  if (label == "scratch" || label == "level-1") {
    const int level = label == "scratch" ? 0 : 1;
    Kokkos::parallel_for(label, teams(32).set_scratch_size(level, Kokkos::PerTeam(size)), Light{out});
  }
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard;
  const Values out("out", 1 + held);
  only_asks = argc != 3;
  const std::pair<const char*, int> cases[] = {{"tile", 1056},         {"bounds", 160},      {"depth", 128},
                                               {"registers", 512},     {"team", 512},        {"reduction", 512},
                                               {"scratch", 240 << 10}, {"level-1", 81 << 20}};
  for (const auto& [label, asked] : cases) {
    if (!only_asks && std::string(argv[1]) != label) continue;
    try {
      if (only_asks) std::printf("case %s %d\n", label, asked);
      launch(label, only_asks ? asked : std::stoi(argv[2]), out);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
    }
  }
  return only_asks || Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), out)(0) == 1 ? 0 : 1;
}
