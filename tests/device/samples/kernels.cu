// A kernel for each way to pass a first parameter, and a function that is no kernel. See scripts/make-device-samples.
#include "arguments.hpp"

__device__ int counter;

extern "C" {

__device__ __attribute__((noinline)) void no_kernel(Small small) { *small.out = small.value + counter; }

__global__ void takes_nothing() { counter = 1; }
__global__ void takes_small(Small small) { no_kernel(small); }
__global__ void takes_large(Large large) { *large.out = large.values[99]; }
__global__ void takes_number(float number) { counter = number > 0; }
__global__ void takes_two(Small small, Range range) { small.out[range.end] = 1; }
__global__ void takes_pointer(int* out, Small small) { *out = small.value; }
}

template <class Argument>
__global__ void mangled(Argument argument) {
  *argument.out = 2;
}
template __global__ void mangled(Small);
