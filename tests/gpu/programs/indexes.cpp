// Each kernel reads `used`, at an index whose constant a compiler can fold into an offset that lies elsewhere. None
// reads `idle` or `spare`.
#include <Kokkos_Core.hpp>

template <class Index, int Idle, int Used>
struct Tables {
  double* out;
  const Index* keys;
  double idle[Idle], used[Used], after[8];
  Kokkos::View<double*> spare;
};

template <class Index>
struct Shifted : Tables<Index, 5, 8> {
  KOKKOS_FUNCTION void operator()(int i) const { this->out[i] = this->used[this->keys[i] - 5]; }
};

struct CountedFromOne : Tables<long, 9, 64> {
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = used[(keys[i] - 1) * 8 + keys[i + 1] - 1]; }
};

struct Reversed : Tables<int, 1, 8> {
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = used[9 - keys[i]]; }
};

// In constant memory, this offset lies far outside Kokkos's buffer.
struct ByYear : Tables<long, 2, 100> {
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = used[keys[i] - 1950]; }
};

struct Masked : Tables<int, 8, 4> {
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = used[keys[i] >> 20 & 3]; }
};

template <class T>
__attribute__((noinline)) KOKKOS_FUNCTION const T& returned(const T& anything) {
  return anything;
}

// ptxas returns only the offset of an argument's member, which here is zero.
struct Returned {
  int used, idle;
  double* out;
  KOKKOS_FUNCTION void operator()(int i) const { out[i] = returned(used); }
};

template <class... Functor>
void launch() {
  (Kokkos::parallel_for(8, Functor{}), ...);
}

void launch_all() { launch<Shifted<int>, Shifted<long>, CountedFromOne, Reversed, ByYear, Masked, Returned>(); }
