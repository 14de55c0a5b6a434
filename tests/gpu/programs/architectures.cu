// With SLOW_BELOW=N, `filter` gains a stack on the architectures below N. With ONE_MORE it gains a template parameter,
// and with SPLIT also a second instance, which has the stack. With MOVED, `copy` gains a namespace and a stack. It
// needs no Kokkos.
#ifndef SLOW_BELOW
#define SLOW_BELOW 0
#endif

template <int Count>
__device__ __forceinline__ float through_stack(const float* data, const int* order) {
  float table[Count] = {};
  for (int i = 0; i < order[0]; ++i) table[order[i]] += data[i];
  return table[order[threadIdx.x]];
}

#ifdef ONE_MORE
template <int Count, bool Slow>
#else
template <int Count>
#endif
__global__ void filter(float* data, const int* order) {
#ifndef ONE_MORE
  [[maybe_unused]] constexpr bool Slow = false;
#endif
#if __CUDA_ARCH__ < SLOW_BELOW
  data[0] = through_stack<Count>(data, order);
#else
  data[0] = Slow ? through_stack<Count>(data, order) : data[order[threadIdx.x]];
#endif
}

#ifdef ONE_MORE
template __global__ void filter<32, true>(float*, const int*);
#ifdef SPLIT
template __global__ void filter<32, false>(float*, const int*);
#endif
#else
template __global__ void filter<32>(float*, const int*);
#endif

#ifdef MOVED
namespace detail {
__global__ void copy(float* data, const int* order) { data[0] = through_stack<32>(data, order); }
}  // namespace detail
#else
__global__ void copy(float* data, const int* order) { data[0] = data[order[0]]; }
#endif

// nvcc names a static function by a hash of the file's path. Each instance and overload has a stack of its own size.
static __device__ float small(const float* data, const int* order) { return through_stack<8>(data, order); }
static __device__ float medium(const float* data, const int* order) { return through_stack<16>(data, order); }
static __device__ float large(const float* data, const int* order) { return through_stack<24>(data, order); }

template <float (*Pick)(const float*, const int*)>
__global__ void apply(float* data, const int* order) {
  data[0] = Pick(data, order);
}
template <float (*Pick)(const float*, const int*)>
__global__ void apply(double* result, const int* order) {
  const auto* data = reinterpret_cast<const float*>(result);
  result[0] = Pick(data, order) + through_stack<40>(data, order);
}

using Floats = void (*)(float*, const int*);
using Doubles = void (*)(double*, const int*);
Floats floats[] = {apply<small>, apply<medium>, apply<large>};
Doubles doubles[] = {apply<small>, apply<medium>, apply<large>};
