#include "read/device/occupancy.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "support/word_list.hpp"

namespace kstat::device {
namespace {

// A multiprocessor is split into partitions, each with its own registers, and a warp lies in one.
struct Gpu {
  std::string_view archs;  // With spaces between them.
  std::uint32_t most_warps;
  std::uint32_t partitions = 4;
  std::uint32_t registers = 512;  // Of one lane of a partition.
  std::uint32_t granule = 8;      // A warp's registers come in multiples of this.
  bool counts_scalars = false;    // Whether scalar registers limit it too.
  bool has_waves_of_32 = false;   // Then `registers` and `granule` are for those, and halve for waves of 64.
};

constexpr Gpu gcn(std::string_view archs) {
  return {.archs = archs, .most_warps = 10, .partitions = 1, .registers = 256, .granule = 4, .counts_scalars = true};
}
constexpr Gpu rdna(std::string_view archs, std::uint32_t most_warps, std::uint32_t registers, std::uint32_t granule) {
  return {.archs = archs,
          .most_warps = most_warps,
          .partitions = 1,
          .registers = registers,
          .granule = granule,
          .has_waves_of_32 = true};
}

// The tests compare these with ptxas, cuda_occupancy.h and LLVM. No ptxas of theirs has sm_107: its 1,024 threads are
// the figure in RAPIDS nvForest's issue 201.
constexpr std::array gpus{
    Gpu{.archs = "sm_50 sm_52 sm_53 sm_61 sm_62 sm_70 sm_72 sm_80 sm_90 sm_100 sm_103", .most_warps = 64},
    Gpu{.archs = "sm_60", .most_warps = 64, .partitions = 2, .registers = 1024},
    Gpu{.archs = "sm_86 sm_87 sm_88 sm_89 sm_101 sm_110 sm_120 sm_121", .most_warps = 48},
    Gpu{.archs = "sm_75 sm_107", .most_warps = 32},
    gcn("gfx803 gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90c gfx9-generic"),
    Gpu{.archs = "gfx90a gfx940 gfx941 gfx942 gfx950 gfx9-4-generic",
        .most_warps = 8,
        .partitions = 1,
        .counts_scalars = true},
    rdna("gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic", 20, 1024, 8),
    rdna("gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic", 16, 1024, 16),
    rdna("gfx1102 gfx1103 gfx1150 gfx1152 gfx1153 gfx11-generic gfx1250 gfx1251", 16, 1024, 16),
    rdna("gfx1100 gfx1101 gfx1151 gfx1200 gfx1201 gfx12-generic", 16, 1536, 24)};

std::uint32_t waves_by_scalars(std::uint32_t scalars) {
  if (scalars <= 88) return scalars <= 80 ? 10 : 9;
  return scalars <= 100 ? 8 : 7;
}

}  // namespace

void add_occupancy(DeviceCode& code, std::uint32_t wave_size) {
  std::string_view arch = code.arch;
  if (arch.substr(0, 3) == "sm_") arch = arch.substr(0, arch.find_first_of("af"));  // sm_90a is the GPU of sm_90.
  const auto* const gpu =
      std::find_if(gpus.begin(), gpus.end(), [&](const Gpu& one) { return is_listed_in(arch, one.archs); });
  if (gpu == gpus.end() || !code.registers) return;
  const std::uint32_t halves = gpu->has_waves_of_32 && wave_size == 64 ? 2 : 1;
  const std::uint64_t granule = gpu->granule / halves;
  const std::uint64_t taken = (std::max<std::uint64_t>(*code.registers, 1) + granule - 1) / granule * granule;
  auto warps = static_cast<std::uint32_t>(gpu->registers / halves / taken) * gpu->partitions;
  if (gpu->counts_scalars) warps = std::min(warps, waves_by_scalars(code.scalar_registers.value_or(0)));
  code.warps = std::min(warps, gpu->most_warps);
  code.most_warps = gpu->most_warps;
}

}  // namespace kstat::device
