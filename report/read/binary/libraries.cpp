#include "read/binary/libraries.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat::binary {

// By whole names, since a user's library may begin as a vendor's does.
bool is_gpu_vendors(std::string_view library) {
  constexpr std::string_view names =
      // NVIDIA's driver and CUDA toolkit.
      "cuda cudart cublas cublasLt cufft cufftw cufftMp cufile cufile_rdma cupti curand cusolver cusolverMg cusolverMp "
      "cusparse cusparseLt cudnn cudss cutensor nccl nvblas nvfatbin nvidia-ml nvidia-ptxjitcompiler nvJitLink nvjpeg "
      "nvperf_host nvperf_target nvrtc nvrtc-builtins nvshmem nvshmem_host nvToolsExt nvtx3interop nvvm "
      // NVIDIA's HPC compilers.
      "accdevaux accdevice acchost cudadevice cudafor cudanvhpc nvc nvcpumath nvf nvhpcatm nvhpcman nvomp "
      // ROCm.
      "amd_comgr amd_smi amdhip64 amdocl64 hipblas hipblaslt hipfft hiprand hiprtc hiprtc-builtins hipsolver hipsparse "
      "hipsparselt hiptensor hsa-amd-aqlprofile64 hsa-runtime64 hsakmt MIOpen rccl rocalution rocalution_hip rocblas "
      "rocfft rocm-core rocm_smi64 rocprofiler64 rocprofiler-register rocprofiler-sdk rocprofiler-sdk-roctx rocrand "
      "rocroller rocsolver rocsparse roctracer64 roctx64 "
      // Intel's, and OpenCL.
      "sycl ze_intel_gpu ze_loader ze_tracing_layer ze_validation_layer OpenCL";
  const std::string_view stem = library.substr(0, library.find(".so"));
  return stem.substr(0, 3) == "lib" && is_listed_in(stem.substr(3), names);
}

// Only the system's loader knows where it would look.
Libraries libraries_of(const std::filesystem::path& file) {
  const std::string command =
      "LC_ALL=C LD_PRELOAD= ldd " + shell_quoted(std::filesystem::absolute(file).string()) + " 2>/dev/null";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::string text;
  for (int byte = 0; pipe && (byte = std::fgetc(pipe.get())) != EOF;) text += static_cast<char>(byte);
  Libraries libraries;
  for (const std::string& line : list_of(text, '\n')) {
    // `NAME => PATH (ADDRESS)`, `NAME => not found`, or `PATH (ADDRESS)` for one that was linked by its path.
    const std::size_t arrow = line.find(" => ");
    const std::size_t start = arrow != std::string::npos ? arrow + 4 : 0;
    const std::string target = line.substr(start, line.rfind(" (0x") - start);
    if (arrow != std::string::npos && target == "not found") {
      libraries.missing.push_back(line.substr(0, arrow));
    } else if (std::error_code ignored; std::filesystem::is_regular_file(target, ignored)) {
      libraries.found.push_back(target);
    }
  }
  return libraries;
}

}  // namespace kstat::binary
