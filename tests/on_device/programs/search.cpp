// One short kernel with a closure of 2 kB, launched often. So a search has few possible results, and all can be built
// before it runs.
#include <Kokkos_Core.hpp>

struct Step {
  double weights[256];
  Kokkos::View<double*> values;
  KOKKOS_FUNCTION void operator()(int i) const { values(i) += weights[i % 256]; }
};

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Step step{{1}, Kokkos::View<double*>("values", 1024)};
  for (int i = 0; i < 20'000; ++i) Kokkos::parallel_for("step", 1024, step);
  Kokkos::fence();
}
