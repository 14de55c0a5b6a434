// With -DSLOW, each kernel has one fault. Without it, each has the remedy that kstat gives for that fault.
// A comment at the end of a line names the kernel whose fault is there. It needs Kokkos 4.
#include <Kokkos_Core.hpp>

using Floats = Kokkos::View<float*>;

// What Kokkos adds in a compare-and-swap loop, and what in one instruction.
#ifdef KOKKOS_ENABLE_HIP
using Looped = long;
using Direct = long long;
#else
using Looped = long long;
using Direct = long;
#endif

#ifdef SLOW
constexpr double damping = 0.3;
constexpr int exponent = 3;
using Tally = Looped;
using Bounds = Kokkos::LaunchBounds<1024, 1>;
#define EXTENT extent
#else
constexpr float damping = 0.3F;
constexpr float exponent = 3.0F;
using Tally = Direct;
using Bounds = Kokkos::LaunchBounds<256, 1>;
#define EXTENT extent_int
#endif

struct Damp {
  Floats speed;
  KOKKOS_FUNCTION void operator()(int i) const {
    const float old = speed(i);
    speed(i) = old - damping * old * old;  // Damp
  }
};

struct Cube {
  Floats side;
  KOKKOS_FUNCTION void operator()(int i) const {
    side(i) = Kokkos::pow(side(i), exponent);  // Cube
  }
};

struct Count {
  Kokkos::View<Tally*> tallies;
  Kokkos::View<int*> cell;
  KOKKOS_FUNCTION void operator()(int i) const {
    Tally* const tally = &tallies(cell(i));
    Kokkos::atomic_add(tally, Tally(i));  // Count
  }
};

// AMD's compiler needs -munsafe-fp-atomics for this one, and NVIDIA's has no fault in it.
struct Deposit {
  Floats mass;
  KOKKOS_FUNCTION void operator()(int i) const {
    Kokkos::atomic_add(&mass(i / 8), 2.0F);  // Deposit
  }
};

struct Peak {
  Floats height;
  KOKKOS_FUNCTION void operator()(int i) const {
    Kokkos::atomic_max(&height(0), height(i));  // Peak
  }
  KOKKOS_FUNCTION void operator()(int i, float& most) const { most = height(i) > most ? height(i) : most; }
};

struct Wrap {
  Floats ring;
  KOKKOS_FUNCTION void operator()(int i) const {
    const auto next = (i + 7) % ring.EXTENT(0);  // Wrap
    ring(i) = ring(next);
  }
};

struct Mix {
  static constexpr int species = 72;
  Kokkos::View<double**> amounts;
  int steps;
  KOKKOS_FUNCTION void operator()(int i) const {
    double now[species];
#pragma unroll
    for (int s = 0; s < species; ++s) now[s] = amounts(i, s);
    for (int step = 0; step < steps; ++step) {
#pragma unroll
      for (int s = 0; s < species; ++s) now[s] += now[(s + 7) % species] * now[(s + 31) % species];  // Mix
    }
#pragma unroll
    for (int s = 0; s < species; ++s) amounts(i, s) = now[s];
  }
};

void launch(int n, float& highest) {
  Kokkos::parallel_for(n, Damp{});
#ifndef KOKKOS_ENABLE_HIP  // AMD's pow also uses its float unwidened, which kstat takes for a double from memory.
  Kokkos::parallel_for(n, Cube{});
#endif
  Kokkos::parallel_for(n, Count{});
  Kokkos::parallel_for(n, Deposit{});
  Kokkos::parallel_for(n, Wrap{});
  Kokkos::parallel_for(Kokkos::RangePolicy<Bounds>(0, n), Mix{});
#ifdef SLOW
  Kokkos::parallel_for(n, Peak{});
#else
  Kokkos::parallel_reduce(n, Peak{}, Kokkos::Max<float>(highest));
#endif
}
