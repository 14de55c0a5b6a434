#include "mixed.hpp"

void launch_in_part(int* sum) {
  Kokkos::parallel_for("part", 1, [sum](int) { *sum += 10'000; });
  Kokkos::parallel_for("shared in part", 1, Shared{sum});
}
