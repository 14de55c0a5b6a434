// Compiled twice, with another ENTRY and PAYLOAD, it gives two kernels of each name.
#include <Kokkos_Core.hpp>

#ifndef ENTRY
#define ENTRY entry
#define PAYLOAD 8
#endif

using Member = Kokkos::TeamPolicy<>::member_type;

namespace {
struct Local {
  char bytes[PAYLOAD];
  KOKKOS_FUNCTION void operator()(const Member& /*team*/) const {}
};
}  // namespace

namespace solver {
static void clear(double* values) {
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(2, 1), KOKKOS_LAMBDA(const Member& team) { values[team.league_rank()] = 0; });
}
}  // namespace solver

void ENTRY(double* values) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(2, 1), Local{});
  solver::clear(values);
}
