// Each PART launches four instantiations of one kernel. With AT_RUN_TIME the stride is an argument, and with ONCE only
// part 1 instantiates the function that launches them. It needs no Kokkos.
#ifdef AT_RUN_TIME
template <class Real>
__global__ void smooth(Real* data, int stride) {
#else
template <class Real, int stride>
__global__ void smooth(Real* data) {
#endif
  Real sum = 0;
  for (int i = 0; i < 16; ++i) sum += data[threadIdx.x + i * stride];
  data[threadIdx.x] = sum;
}

template <class Real>
void relax(Real* data) {
#ifdef AT_RUN_TIME
  for (int stride = 2; stride <= 5; ++stride) smooth<<<1, 32>>>(data, stride);
#else
  smooth<Real, 2><<<1, 32>>>(data);
  smooth<Real, 3><<<1, 32>>>(data);
  smooth<Real, 4><<<1, 32>>>(data);
  smooth<Real, 5><<<1, 32>>>(data);
#endif
}

#ifdef ONCE
extern template void relax(float*);
#endif

#if PART == 1
template void relax(float*);
#else
void solve(float* data) { relax(data); }
#endif
