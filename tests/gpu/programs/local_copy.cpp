// A local struct with Views, in a kernel that is too large for an argument. With -DSLOW its constructor assigns them.
#include <Kokkos_Core.hpp>

struct Tables {
  Kokkos::View<double*> low, high;
  double scale = 1;

  Tables() = default;
#ifdef SLOW
  KOKKOS_FUNCTION Tables(const Tables& other, double by) : scale(by) {
    low = other.low;
    high = other.high;
  }
#else
  KOKKOS_FUNCTION Tables(const Tables& other, double by) : low(other.low), high(other.high), scale(by) {}
#endif
};

struct Blend {
  Tables shared;
  double weights[600];

  KOKKOS_FUNCTION void operator()(int i) const {
    const Tables own(shared, weights[i]);
    for (int k = 0; k < i; ++k) own.low(k) += own.scale * own.high(k);
  }
};

void blend(const Blend& functor) { Kokkos::parallel_for(8, functor); }
