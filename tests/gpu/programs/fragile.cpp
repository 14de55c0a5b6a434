// Kernels that another mechanism would break, beside some that it would not. It is compiled and never run. EDITED is
// the program after later work: it has twins of two lambdas, and a tile's kernel needs more registers.
#include <Kokkos_Core.hpp>

using Values = Kokkos::View<double*>;

struct ArrayScratch {
  Values values;
  mutable double scratch[16];
  KOKKOS_FUNCTION void operator()(int i) const {
    for (int j = 0; j < 16; ++j) scratch[j] = values(i + j);
    values(i) = scratch[static_cast<int>(values(0))];
  }
};

// As an argument its member lives in a register, so that code has no store.
struct ScalarScratch {
  Values values;
  mutable double scratch;
  KOKKOS_FUNCTION void operator()(int i) const {
    scratch = values(i) + 1;
    values(i) = scratch * scratch;
  }
};

// In constant memory only one branch becomes a trap.
class Counter {
 public:
  KOKKOS_FUNCTION int next(double value) const { return value > 0 ? ++count_ : count_; }

 private:
  mutable int count_ = 0;
};

// Its hint puts it in global memory, where all threads may set the one flag.
struct Flagging {
  Values values;
  double table[600];
  mutable bool has_negative;
  KOKKOS_FUNCTION void operator()(int i) const {
    if (values(i) < 0) has_negative = true;
    values(i) = table[i];
  }
};

void launch_light(const Flagging& functor) {
  using Kokkos::Experimental::WorkItemProperty;
  Kokkos::parallel_for(Kokkos::Experimental::require(Kokkos::RangePolicy<>(0, 2), WorkItemProperty::HintLightWeight),
                       functor);
}

struct Harmless {
  Values values;
  double factor;
  KOKKOS_FUNCTION void operator()(int i) const { values(i) *= factor; }
};

struct Tiled {
  Values values;
  double weights[100];
  KOKKOS_FUNCTION void operator()(int i, int j) const {
#ifdef EDITED
    double live[48];
    for (int k = 0; k < 48; ++k) live[k] = values(i + k * j);
    for (int pass = 0; pass < j; ++pass) {
      for (int k = 0; k < 48; ++k) live[k] = live[k] * live[(k + 1) % 48] + 1;
    }
    for (int k = 0; k < 48; ++k) values(i + k * j) = live[k];
#endif
    values(i) += weights[j];
  }
};

void counting(const Values& values, const Counter& counter) {
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(int i) { values(i) = counter.next(values(i)); });
}

void scaling(const Values& values, double a, double b) {
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(int i) { values(i) = a * values(i) + b; });
}

void blending(const Values& values, double a, double b, double c) {
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(int i) { values(i) = a * values(i) + b * c; });
#ifdef EDITED
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(int i) { values(i) = a + values(i) * b / c; });
#endif
}

#ifdef EDITED
void shifting(const Values& values, double a, double b) {
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(int i) { values(i) += a / b; });
}
#endif

void launch_functors(const ArrayScratch& a, const ScalarScratch& b, const Harmless& c, const Tiled& d) {
  Kokkos::parallel_for(2, a);
  Kokkos::parallel_for(2, b);
  Kokkos::parallel_for(2, c);
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {2, 2}), d);
}
