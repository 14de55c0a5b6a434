// Twelve steps, each with 7 kernels of its own, 2 allocations, a copy to a mirror, and a fence that waits for nothing.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  using Field = Kokkos::View<double*>;
  const Field heat("heat", 5000);
  const auto on_host = Kokkos::create_mirror(heat);
  for (int step = 0; step < 12; ++step) {
    Kokkos::Profiling::pushRegion("step");
    const Field flux("flux", 1000);
    const Field spare(Kokkos::view_alloc("spare", Kokkos::WithoutInitializing), 500);
    Kokkos::Profiling::pushRegion("edges");
    for (int edge = 1; edge <= 3; ++edge) Kokkos::parallel_for("edge", edge, [=](int i) { heat(i) = edge; });
    Kokkos::Profiling::popRegion();
    Kokkos::parallel_for("grid", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 2}, {21, 32}),
                         [=](int i, int j) { flux(i) += j; });
    using Teams = Kokkos::TeamPolicy<>;
    Kokkos::parallel_for("rows", Teams(9, 1), [=](const Teams::member_type& team) { spare(team.league_rank()) = 1; });
    Kokkos::parallel_scan("offsets", 700, [=](int i, double& sum, bool /*is_last*/) { sum += flux(i); });
    double total = 0;
    Kokkos::parallel_reduce(
        "total", 5000, [=](int i, double& sum) { sum += heat(i); }, total);
#if KOKKOS_VERSION >= 30500
    Kokkos::fence("twice");
#else
    Kokkos::fence();
#endif
    Kokkos::deep_copy(on_host, heat);
    Kokkos::Profiling::popRegion();
  }
  std::printf("%d", KOKKOS_VERSION);
}
