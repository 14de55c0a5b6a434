#include "device/occupancy.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace kstat::device {
namespace {

// A multiprocessor is split into partitions, each with its own registers, and a warp lies in one.
struct Gpu {
  std::string_view arch;
  std::uint32_t most_warps;
  std::uint32_t partitions = 4;
  std::uint32_t registers = 512;  // Of one lane of a partition.
  std::uint32_t granule = 8;      // A warp's registers come in multiples of this.
  bool counts_scalars = false;    // Whether scalar registers limit it too.
  bool has_waves_of_32 = false;   // Then `registers` and `granule` are for those, and halve for waves of 64.
};

constexpr Gpu gcn(std::string_view arch) {
  return {.arch = arch, .most_warps = 10, .partitions = 1, .registers = 256, .granule = 4, .counts_scalars = true};
}
constexpr Gpu cdna(std::string_view arch) {
  return {.arch = arch, .most_warps = 8, .partitions = 1, .counts_scalars = true};
}
constexpr Gpu rdna(std::string_view arch, std::uint32_t registers) {
  return {.arch = arch,
          .most_warps = 16,
          .partitions = 1,
          .registers = registers,
          .granule = registers / 64,
          .has_waves_of_32 = true};
}

constexpr std::array gpus{
    Gpu{"sm_50", 64},      Gpu{"sm_52", 64},
    Gpu{"sm_53", 64},      Gpu{.arch = "sm_60", .most_warps = 64, .partitions = 2, .registers = 1024},
    Gpu{"sm_61", 64},      Gpu{"sm_62", 64},
    Gpu{"sm_70", 64},      Gpu{"sm_72", 64},
    Gpu{"sm_75", 32},      Gpu{"sm_80", 64},
    Gpu{"sm_86", 48},      Gpu{"sm_87", 48},
    Gpu{"sm_89", 48},      Gpu{"sm_90", 64},
    Gpu{"sm_100", 64},     Gpu{"sm_103", 64},
    Gpu{"sm_120", 48},     Gpu{"sm_121", 48},
    gcn("gfx900"),         gcn("gfx906"),
    gcn("gfx908"),         cdna("gfx90a"),
    cdna("gfx940"),        cdna("gfx941"),
    cdna("gfx942"),        cdna("gfx950"),
    rdna("gfx1030", 1024), rdna("gfx1100", 1536),
    rdna("gfx1101", 1536), rdna("gfx1102", 1024),
    rdna("gfx1103", 1024), rdna("gfx1200", 1536),
    rdna("gfx1201", 1536)};

std::uint32_t waves_by_scalars(std::uint32_t scalars) {
  if (scalars <= 88) return scalars <= 80 ? 10 : 9;
  return scalars <= 100 ? 8 : 7;
}

}  // namespace

void add_occupancy(DeviceCode& code, std::uint32_t wave_size) {
  std::string_view arch = code.arch;
  if (arch.substr(0, 3) == "sm_") arch = arch.substr(0, arch.find_first_of("af"));  // sm_90a is the GPU of sm_90.
  const auto* const gpu = std::find_if(gpus.begin(), gpus.end(), [&](const Gpu& one) { return one.arch == arch; });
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
