// A small application, to which tests/gpu/pull_requests_test.cpp makes changes.
#include <Kokkos_Core.hpp>
#include <vector>

// NOLINTBEGIN(performance-unnecessary-value-param): each parameter is there to be captured.
// clang-format off
using Cells = Kokkos::View<double*>;
using Floats = Kokkos::View<float*>;
using Tallies = Kokkos::View<long*>;
struct Table { double values[80]; };
struct Gas { double gamma; double heat(double e) const { return gamma * e; } };
struct Ratio { const double& value; };
struct Mesh { int dimensions; std::vector<int> blocks; };
struct Shape { double side = 1; KOKKOS_FUNCTION virtual double area() const { return side * side; } };
template <class Any> KOKKOS_INLINE_FUNCTION double heat_of(const Any& gas, double e) { return gas.heat(e); }
__attribute__((noinline)) KOKKOS_FUNCTION double area_of(const Shape& shape) { return shape.area(); }
struct Small { double values[32]; };
__attribute__((noinline)) KOKKOS_FUNCTION double pick(const Small& small, int i) { return small.values[i]; }

// All values are loaded before any is stored, so each needs a register.
template <int Count>
KOKKOS_FORCEINLINE_FUNCTION void shuffle(volatile float* data) { float values[Count]; _Pragma("unroll") for (int k = 0; k < Count; ++k) values[k] = data[k]; _Pragma("unroll") for (int k = 0; k < Count; ++k) data[k] = values[Count - 1 - k] * values[k]; }

struct Store { Cells stored; };
struct Drain : Store {
  KOKKOS_FUNCTION void operator()(int i) const { stored(i) *= 0.5; }
};

struct Tank {
  Cells level;
  double inflow = 1;

  void fill() const {
    const Cells cells = level;
    const double rate = inflow;
    Kokkos::parallel_for("fill", 8, KOKKOS_LAMBDA(int i) { cells(i) += rate; });
  }
};

// Its first kernel is too large to be an argument.
void react(Cells cells, Cells heat, Table table) {
  Kokkos::parallel_for("react", 8, KOKKOS_LAMBDA(int i) { heat(i) = cells(i) * table.values[3]; });
  Kokkos::parallel_for("cool", 8, KOKKOS_LAMBDA(int i) {
    cells(i) -= heat(i);
  });
}

void stir(Floats speed, Tallies tallies, int width) {
  Kokkos::parallel_for("stir", Kokkos::RangePolicy<Kokkos::LaunchBounds<256, 1>>(0, 8), KOKKOS_LAMBDA(int i) {
    speed(i) -= 0.3F * speed(i) * speed(i);
    Kokkos::atomic_add(&tallies(i % width), 1L);
  });
}

void smooth(Cells cells) {
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> tiles({0, 0}, {2, 4}, {2, 4});
  Kokkos::parallel_for("smooth", tiles, KOKKOS_LAMBDA(int i, int j) { cells(4 * i + j) *= 0.9; });
}

#ifdef __CUDACC__
__global__ void outside_kokkos(float* out) { out[threadIdx.x] = 1; }
#endif

double probe(Cells cells) {
  const auto copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), cells);
  return copy(0);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Cells cells("cells", 8), heat("heat", 8);
  const Floats speed("speed", 256);
  const Tallies tallies("tallies", 8);
  Drain drain;
  drain.stored = cells;
  for (int step = 0; step < 6; ++step) {
    Kokkos::Profiling::pushRegion("step");
    Tank{cells}.fill();
    react(cells, heat, {});
    stir(speed, tallies, argc);
    smooth(cells);
    Kokkos::parallel_for("drain", 8, drain);
    Kokkos::Profiling::popRegion();
  }
  return probe(cells) < 0 ? 1 : 0;
}
// clang-format on
// NOLINTEND(performance-unnecessary-value-param)
