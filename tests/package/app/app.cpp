// A Kokkos program that is no part of kstat's build. It prints its functor's size.
#include <Kokkos_Core.hpp>
#include <cstdio>

struct Stencil {
  double weights[80];
  void operator()(int /*i*/) const {}
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  for (int i = 0; i < 3; ++i) Kokkos::parallel_for("stencil", 1, Stencil{});
  std::printf("%zu", sizeof(Stencil));
}
