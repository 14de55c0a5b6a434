// Kernels with and without each costly operation. It needs no Kokkos. A comment marks each line that has one.

using Big = unsigned long long;

__device__ __noinline__ long ratio(long a, long b) { return a / b; }  // division

__device__ __forceinline__ float halved(float x) {
  return x * 0.1 + 0.3;  // trip
}

extern "C" {

__global__ void promotes(float* u) { u[threadIdx.x] = halved(u[threadIdx.x]); }

__global__ void promotes_to_divide(float* u, double scale) {
  u[threadIdx.x] = scale / (0.1 + u[threadIdx.x]);  // trip
}

__global__ void promotes_in_pow(float* u) { u[threadIdx.x] = pow(u[threadIdx.x], 3.3); }  // trip

__global__ void stays_float(float* u) { u[threadIdx.x] = sinf(u[threadIdx.x]) * 0.1F + powf(u[0], u[1]); }

__global__ void stays_double(double* u) { u[threadIdx.x] = floor(sqrt(u[threadIdx.x]) / u[0]) + long(u[1]) % 3; }

__global__ void mixes(float* u, const double* w) { u[threadIdx.x] = u[threadIdx.x] * w[threadIdx.x] + 0.1; }

__global__ void converts_both_ways(float* u, double* w, float* v, double* x) {
  w[threadIdx.x] = u[threadIdx.x] * 0.1;
  v[threadIdx.x] = x[threadIdx.x] * 0.1;
}

__global__ void retries(Big* a) {
  for (Big seen = *a, expected = ~seen; seen != expected;) {
    expected = seen;
    seen = atomicCAS(a, expected, expected * 3 + 1);  // loop
  }
}

__global__ void claims_once(unsigned* slots, unsigned* owners, int count) {
#pragma unroll 1
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    if (atomicCAS(slots + i, 0U, 1U) == 0U) owners[i] = threadIdx.x;
  }
}

__global__ void adds(unsigned* a) { atomicAdd(a + threadIdx.x, 3U); }

__global__ void divides(Big* a) {
  a[threadIdx.x] %= a[threadIdx.x + 1];  // division
}

__global__ void divides_in_a_call(long* a) { a[threadIdx.x] = ratio(a[threadIdx.x + 1], a[threadIdx.x + 2]); }

__global__ void divides_cheaply(Big* a, unsigned* b) {
  a[threadIdx.x] /= 7;
  b[threadIdx.x] /= b[0];
}

__global__ void indexes_its_stack(float* u, const int* at) {
  float local[128];
#pragma unroll 1
  for (int i = 0; i < 128; ++i) local[at[i]] = u[i];  // stack
  u[threadIdx.x] = local[at[threadIdx.x]];            // stack
}
}
