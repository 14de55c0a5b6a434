// Launches that have Kokkos's names, with a stand-in for Kokkos. See scripts/make-device-samples.
#include "arguments.hpp"

#ifdef __HIP__
#define SPACE HIP
#define LAUNCH(memory) hip_parallel_launch_##memory##_memory
#define BUFFER kokkos_impl_hip_constant_memory_buffer
#define COPY(from, size) hipMemcpyToSymbolAsync(HIP_SYMBOL(BUFFER), from, size, 0, hipMemcpyHostToDevice)
#else
#define SPACE Cuda
#define LAUNCH(memory) cuda_parallel_launch_##memory##_memory
#define BUFFER kokkos_impl_cuda_constant_memory_buffer
#define COPY(from, size) cudaMemcpyToSymbolAsync(BUFFER, from, size)
#endif

__constant__ long BUFFER[128];

namespace Kokkos {

struct SPACE;

template <class... Traits>
struct RangePolicy : Range {};

namespace Impl {

template <class Functor, class Policy, class Space>
struct ParallelFor {
  Functor functor;
  Policy policy;
};

template <class Closure>
static __global__ void LAUNCH(local)(const Closure closure) {
  closure.functor(closure.policy.begin);
}

template <class Closure>
static __global__ void LAUNCH(constant)() {
  const Closure& closure = *reinterpret_cast<const Closure*>(BUFFER);
  closure.functor(closure.policy.begin);
}

template <class Closure>
static __global__ void LAUNCH(global)(const Closure* closure) {
  closure->functor(closure->policy.begin);
}

}  // namespace Impl
}  // namespace Kokkos

template <class Functor>
using Closure = Kokkos::Impl::ParallelFor<Functor, Kokkos::RangePolicy<Kokkos::SPACE>, Kokkos::SPACE>;

template <class Members>
struct Store : Members {
  __device__ void operator()(long i) const { this->out[i] = 1; }
};

template <class Functor>
void pass_as_argument(Functor functor) {
  Kokkos::Impl::LAUNCH(local)<<<1, 1>>>(Closure<Functor>{functor, {}});
}

void fill(Large large) {
  pass_as_argument([large] __device__(long i) { large.out[i] = large.values[0]; });
}

void launch_functors(const Closure<Store<Huge>>* huge) {
  pass_as_argument(Store<Small>{});
  static_cast<void>(COPY(huge, sizeof(Closure<Store<Large>>)));
  Kokkos::Impl::LAUNCH(constant)<Closure<Store<Large>>><<<1, 1>>>();
  Kokkos::Impl::LAUNCH(global)<<<1, 1>>>(huge);
}
