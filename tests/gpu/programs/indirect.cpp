// The kernel hands a member to a function that it knows only by a pointer.
#include <Kokkos_Core.hpp>

struct State {
  double numbers[80];
};

KOKKOS_FUNCTION double second(const State& state) { return state.numbers[1]; }

struct Indirect {
  State state;
  double (*function)(const State&);
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = (i != 0 ? function : second)(state); }
};

void launch() { Kokkos::parallel_for(8, Indirect{}); }
