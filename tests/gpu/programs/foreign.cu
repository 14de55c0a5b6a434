// Kernels with no Kokkos. Each static_assert states what the test expects of the arguments' size.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

struct Table {
  double values[480];
  double* out;
};
struct Borrowed {
  const double& scale;
  double* out;
};
struct Padded {
  char mark;
  Table table;
  short count;
};
static_assert(sizeof(Padded) - 6 == 3858);

__global__ void near_limit(char mark, Table table, short count) { table.out[count] = table.values[1] + mark; }
extern "C" __global__ void small(double* out, int count) { out[count] = 1; }
namespace physics {
__global__ void borrows(Borrowed borrowed) { *borrowed.out = borrowed.scale; }
}  // namespace physics

template <class Body>
__global__ void loop(Body body, int count) {
  body(count);
}

struct Tank {
  double rate;
  double* level;
  void fill() {
    loop<<<1, 1>>>([=] __host__ __device__(int i) { level[i] = rate; }, 1);
  }
  void fill_copy() {
    loop<<<1, 1>>>([*this] __host__ __device__(int i) { level[i] = rate; }, 1);
  }
};
void both(Tank& tank) { tank.fill(), tank.fill_copy(); }
