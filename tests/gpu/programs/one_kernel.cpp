// The application of workflow_test.cpp, which edits it as a pull request would.
#include <Kokkos_Core.hpp>

struct Weights {
  float values[4];
};

void fill(const Kokkos::View<float*>& level, const Weights& weights) {
  Kokkos::parallel_for(
      "fill", level.size(), KOKKOS_LAMBDA(int i) { level(i) = weights.values[1]; });
}
