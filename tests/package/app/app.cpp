// A Kokkos program that is no part of kstat's build. It prints the size of its stencil.
#include <Kokkos_Core.hpp>
#include <cstdio>

struct Stencil {
  double weights[80];
  void operator()(int /*i*/) const {}
};

// It has the name and the size of a functor in compatibility/format-2/gpu-scan.db, and a member for lint to find.
struct Smooth {
  double weights[90];
  const double& rate;
  void operator()(int /*i*/) const {}
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const double rate = 1;
  for (int step = 0; step < 3; ++step) {
    Kokkos::Profiling::pushRegion("step");
    Kokkos::parallel_for("stencil", 1, Stencil{});
    for (int pass = 0; pass < 2; ++pass) Kokkos::parallel_for("smoothing", 1, Smooth{{}, rate});
    Kokkos::Profiling::popRegion();
  }
  std::printf("%zu", sizeof(Stencil));
}
