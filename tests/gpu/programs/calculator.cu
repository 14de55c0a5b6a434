// Asks cuda_occupancy.h. Each line of input is an architecture's number, its most warps, its registers for a block, its
// shared bytes for a multiprocessor, for a block and for the driver, and then a kernel's registers, threads and shared
// bytes. Each line of output is the blocks that fit at once, the largest block, and whether more shared memory exists.
#include <cuda_occupancy.h>

#include <iostream>

int main() {
  cudaOccDeviceProp gpu;
  cudaOccFuncAttributes kernel;
  int arch, warps, threads;
  size_t shared;
  while (std::cin >> arch >> warps >> gpu.regsPerBlock >> gpu.sharedMemPerMultiprocessor >> gpu.sharedMemPerBlockOptin >>
         gpu.reservedSharedMemPerBlock >> kernel.numRegs >> threads >> shared) {
    gpu.computeMajor = arch / 10, gpu.computeMinor = arch % 10, gpu.warpSize = 32, gpu.numSms = 1;
    gpu.maxThreadsPerBlock = kernel.maxThreadsPerBlock = 1024, gpu.maxThreadsPerMultiprocessor = 32 * warps;
    gpu.regsPerMultiprocessor = 65536, gpu.sharedMemPerBlock = 48 << 10;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN, kernel.maxDynamicSharedSizeBytes = gpu.sharedMemPerBlockOptin;
    const auto blocks = [&](int size, size_t bytes) {
      const cudaOccDeviceState state;
      cudaOccResult result{};
      const bool is_known = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state, size, bytes) == 0;
      return is_known ? result.activeBlocksPerMultiprocessor : -1;
    };
    int largest = 1024;
    while (blocks(largest, 0) == 0) --largest;
    size_t more = gpu.sharedMemPerMultiprocessor + 1;
    const bool has_more = arch >= 70 && cudaOccAlignUpShmemSizeVoltaPlus(&more, &gpu) == CUDA_OCC_SUCCESS;
    std::cout << blocks(threads, shared) << ' ' << largest << ' ' << has_more << '\n';
  }
}
