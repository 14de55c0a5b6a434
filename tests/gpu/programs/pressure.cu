// Kernels with few registers and many, with a stack, spills, shared memory and calls. It needs no Kokkos.

// All values are loaded before any is stored, so each needs a register.
template <int Count>
__device__ __forceinline__ void shuffle(volatile float* data) {
  float values[Count];
#pragma unroll
  for (int i = 0; i < Count; ++i) values[i] = data[i];
#pragma unroll
  for (int i = 0; i < Count; ++i) data[i] = values[Count - 1 - i] * values[i];
}

template <int Count>
__global__ void __launch_bounds__(64) holds(float* data) {
  shuffle<Count>(data + threadIdx.x);
}
template __global__ void holds<1>(float*);
template __global__ void holds<30>(float*);
template __global__ void holds<60>(float*);
template __global__ void holds<90>(float*);
template __global__ void holds<130>(float*);
template __global__ void holds<200>(float*);

__global__ void __launch_bounds__(1024) spills(float* data) { shuffle<220>(data + threadIdx.x); }

__global__ void shares(float* data) {
  __shared__ float tile[100];
  tile[threadIdx.x] = data[0];
  __syncthreads();
  data[1] = tile[3];
}

__device__ __attribute__((noinline)) float inner(float* data, int index) {
  volatile float table[40];
  for (int i = 0; i < 40; ++i) table[i] = data[i];
  shuffle<50>(data);
  return table[index];
}

__device__ __attribute__((noinline)) float outer(float* data, int index) {
  volatile float table[10];
  for (int i = 0; i < 10; ++i) table[i] = inner(data, i);
  return table[index];
}

__global__ void calls(float* data, int index) { data[0] = outer(data, index); }

#ifdef CALLS_ANOTHER_FILE
__device__ float elsewhere();
__global__ void leaves(float* data) { data[0] = elsewhere(); }
#endif
