// With -DSLOW, each kernel has one fault. Without it, each has the remedy that kstat gives for that fault.
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

#ifdef SLOW
#define THREADS 1024
#define INLINING __attribute__((noinline))
#define WIDTH width
using Index = long;
#else
#define THREADS 256
#define INLINING __forceinline__
#define WIDTH 96
using Index = int;
#endif

template <int N>
struct State {
  double now[N];
  __device__ __forceinline__ void load(const double* from) {
#pragma unroll
    for (int s = 0; s < N; ++s) now[s] = from[s];
  }
  __device__ __forceinline__ void step() {
#pragma unroll
    for (int s = 0; s < N; ++s) now[s] += now[(s + 7) % N] * now[(s + 31) % N];
  }
  __device__ __forceinline__ void store(double* to) const {
#pragma unroll
    for (int s = 0; s < N; ++s) to[s] = now[s];
  }
};

template <int N>
__device__ __forceinline__ void advance(double* data, int steps) {
  State<N> state;
  state.load(data);
  for (int step = 0; step < steps; ++step) state.step();
  state.store(data);
}

extern "C" __global__ __launch_bounds__(THREADS, 1) void bounded(double* data, int steps) {
  advance<72>(data + 72 * threadIdx.x, steps);
}

// Three states together need more registers than any GPU has.
extern "C" __global__ __launch_bounds__(256, 1) void crowded(double* data, int steps) {
  data += 288 * threadIdx.x;
#ifdef SLOW
  State<96> states[3];
#pragma unroll
  for (int k = 0; k < 3; ++k) states[k].load(data + 96 * k);
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (auto& state : states) state.step();
  }
#pragma unroll
  for (int k = 0; k < 3; ++k) states[k].store(data + 96 * k);
#else
#pragma unroll 1
  for (int k = 0; k < 3; ++k) advance<96>(data + 96 * k, steps);
#endif
}

extern "C" __global__ void indexed(float* data, int width) {
  float row[96];
  data += 96 * threadIdx.x;
#pragma unroll
  for (int s = 0; s < 96; ++s) row[s] = data[s];
#pragma unroll
  for (int s = 0; s < WIDTH; ++s) data[s] = row[WIDTH - 1 - s];
}

__device__ INLINING void rotate(float* values) {
  for (int s = 0; s < 7; ++s) values[s] *= values[s + 1];
}

extern "C" __global__ void passed(float* data) {
  float values[8];
  for (int s = 0; s < 8; ++s) values[s] = data[s];
  rotate(values);
  for (int s = 0; s < 8; ++s) data[s] = values[s];
}

extern "C" __global__ void looped(float* sum, float value) {
#ifdef SLOW
  int* const bits = reinterpret_cast<int*>(sum + threadIdx.x);
  int seen = *bits;
  for (int expected = ~seen; expected != seen;) {
    expected = seen;
    seen = atomicCAS(bits, expected, __float_as_int(__int_as_float(expected) + value));
  }
#else
  atomicAdd(sum + threadIdx.x, value);
#endif
}

extern "C" __global__ void divided(Index* data, Index width) { data[threadIdx.x] /= width; }

// The math library's own stack and FP64 are no fault of its caller's.
extern "C" __global__ void wave(float* data) { data[threadIdx.x] = sinf(data[threadIdx.x]) + expf(data[0]) / data[1]; }

// Nor is FP64 that was meant.
extern "C" __global__ void precise(float* out, const double* in) { out[threadIdx.x] = 0.3 * in[threadIdx.x] * out[0]; }

// Nor is the loop that ptxas adds in case this pointer is to shared memory.
extern "C" __global__ void indirect(double* volatile* sum) { atomicAdd(*sum, 1.0); }
