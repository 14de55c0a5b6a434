#include "classify/gpus.hpp"

#include <algorithm>

#include "support/word_list.hpp"

namespace kstat {
namespace {

std::uint64_t rounded_up(std::uint64_t value, std::uint64_t granule) {
  return (value + granule - 1) / granule * granule;
}

Gpu before_ampere(Gpu gpu) {
  gpu.reserved_bytes = 0;
  gpu.shared_granule = 256;
  return gpu;
}

Gpu before_hopper(Gpu gpu) {
  gpu.counts_reserved = false;
  return gpu;
}

Gpu nvidia(std::string_view archs, std::uint32_t warps, std::uint32_t blocks, std::uint32_t kib,
           std::uint32_t block_kib, std::uint32_t block_registers = 65536) {
  return {.archs = archs,
          .most_warps = warps,
          .most_blocks = blocks,
          .shared_kib = kib,
          .block_shared_kib = block_kib,
          .block_registers = block_registers};
}

Gpu in_halves(Gpu gpu) {
  gpu.partitions = 2;
  gpu.registers = 1024;
  return gpu;
}

Gpu amd(std::string_view archs, std::uint32_t waves, std::uint32_t registers, std::uint32_t granule,
        std::uint32_t kib = 64) {
  return {.archs = archs,
          .vendor = Backend::hip,
          .most_warps = waves,
          .most_blocks = 16,
          .shared_kib = kib,
          .block_shared_kib = kib,
          .reserved_bytes = 0,
          .shared_granule = 512,
          .block_depth = most_block_threads,
          .partitions = 1,
          .registers = registers,
          .granule = granule,
          .warp_size = 64,
          .counts_scalars = true};
}

// Two compute units work as one.
Gpu rdna(Gpu gpu) {
  gpu.most_blocks *= 2;
  gpu.shared_kib *= 2;
  gpu.warp_size = 32;
  gpu.counts_scalars = false;
  return gpu;
}

std::uint32_t waves_by_scalars(std::uint32_t scalars) {
  if (scalars <= 88) return scalars <= 80 ? 10 : 9;
  return scalars <= 100 ? 8 : 7;
}

}  // namespace

// The tests compare these with ptxas, cuda_occupancy.h and LLVM. No ptxas of theirs has sm_107: its 1,024 threads are
// the figure in RAPIDS nvForest's issue 201.
const std::vector<Gpu>& known_gpus() {
  static const std::vector<Gpu> gpus{
      // Warps, blocks, and KiB of shared memory in a multiprocessor and in a block.
      before_ampere(nvidia("sm_50", 64, 32, 64, 48)), before_ampere(nvidia("sm_52 sm_61", 64, 32, 96, 48)),
      before_ampere(nvidia("sm_53 sm_62", 64, 32, 64, 48, 32768)),
      before_ampere(in_halves(nvidia("sm_60", 64, 32, 64, 48))), before_ampere(nvidia("sm_70 sm_72", 64, 32, 96, 96)),
      before_ampere(nvidia("sm_75", 32, 16, 64, 64)), before_hopper(nvidia("sm_80", 64, 32, 164, 163)),
      before_hopper(nvidia("sm_86 sm_88", 48, 16, 100, 99)), before_hopper(nvidia("sm_87", 48, 16, 164, 163)),
      before_hopper(nvidia("sm_89", 48, 24, 100, 99)), nvidia("sm_90 sm_100 sm_103", 64, 32, 228, 227),
      nvidia("sm_101 sm_110", 48, 24, 228, 227), nvidia("sm_107", 32, 16, 0, 0),
      nvidia("sm_120 sm_121", 48, 24, 100, 99),
      // Waves, registers and their granule.
      amd("gfx803 gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90c gfx9-generic", 10, 256, 4),
      amd("gfx90a gfx940 gfx941 gfx942 gfx9-4-generic", 8, 512, 8), amd("gfx950", 8, 512, 8, 160),
      rdna(amd("gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic", 20, 1024, 8)),
      rdna(amd("gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic gfx1102 gfx1103 gfx1150 "
               "gfx1152 gfx1153 gfx11-generic",
               16, 1024, 16)),
      rdna(amd("gfx1100 gfx1101 gfx1151 gfx1200 gfx1201 gfx12-generic", 16, 1536, 24)),
      rdna(amd("gfx1250 gfx1251", 16, 1024, 16, 0))};
  return gpus;
}

const Gpu* find_gpu(std::string_view arch) {
  if (arch.substr(0, 3) == "sm_") arch = arch.substr(0, arch.find_first_of("af"));  // sm_90a is the GPU of sm_90.
  const std::vector<Gpu>& gpus = known_gpus();
  const auto gpu =
      std::find_if(gpus.begin(), gpus.end(), [&](const Gpu& one) { return is_listed_in(arch, one.archs); });
  return gpu != gpus.end() ? &*gpu : nullptr;
}

void add_occupancy(DeviceCode& code, std::uint32_t wave_size) {
  const Gpu* const gpu = find_gpu(code.arch);
  if (gpu == nullptr || !code.registers) return;
  const std::uint32_t halves = wave_size == 2 * gpu->warp_size ? 2 : 1;
  const std::uint64_t taken = rounded_up(std::max(*code.registers, 1U), gpu->granule / halves);
  auto warps = static_cast<std::uint32_t>(gpu->registers / halves / taken) * gpu->partitions;
  if (gpu->counts_scalars) warps = std::min(warps, waves_by_scalars(code.scalar_registers.value_or(0)));
  code.warps = std::min(warps, gpu->most_warps);
  code.most_warps = gpu->most_warps;
}

// The hardware checks a block as if its warps filled four partitions alike, even where there are two.
std::uint32_t block_by_registers(const Gpu& gpu, std::uint32_t registers) {
  if (gpu.vendor != Backend::cuda) return most_block_threads;
  const std::uint64_t four_warps = std::uint64_t{4} * gpu.warp_size;
  const std::uint64_t threads =
      gpu.block_registers / (rounded_up(std::max(registers, 1U), gpu.granule) * four_warps) * four_warps;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(threads, most_block_threads));
}

std::optional<std::uint32_t> max_block(const DeviceCode& code) {
  const Gpu* const gpu = code.registers && code.bound_threads ? find_gpu(code.arch) : nullptr;
  if (gpu == nullptr) return std::nullopt;
  return std::min(block_by_registers(*gpu, *code.registers), *code.bound_threads);
}

std::uint64_t static_shared_bytes(const Gpu& gpu, const DeviceCode& code) {
  const std::uint64_t all = code.shared_bytes.value_or(0);
  return gpu.counts_reserved && all >= gpu.reserved_bytes ? all - gpu.reserved_bytes : all;
}

std::optional<Occupancy> occupancy_at(const DeviceCode& code, std::uint64_t threads, std::uint64_t dynamic_bytes) {
  const Gpu* const gpu = find_gpu(code.arch);
  if (gpu == nullptr || gpu->shared_kib == 0 || !code.warps || threads == 0) return std::nullopt;
  const std::uint64_t simds = gpu->vendor == Backend::hip ? 4 : 1;
  const std::uint64_t warps = rounded_up(threads, gpu->warp_size) / gpu->warp_size;
  const std::uint64_t room = simds * gpu->most_warps;
  const std::uint64_t shared =
      rounded_up(static_shared_bytes(*gpu, code) + dynamic_bytes + gpu->reserved_bytes, gpu->shared_granule);
  // On AMD only a block with a barrier between its waves counts against the most blocks.
  const std::uint64_t by_block =
      simds > 1 && warps == 1 ? room : std::min<std::uint64_t>(room / warps, gpu->most_blocks);
  const bool registers_fit = threads <= block_by_registers(*gpu, code.registers.value_or(0));
  const std::uint64_t by_registers = registers_fit ? simds * *code.warps / warps : 0;
  const std::uint64_t by_scratch = shared != 0 ? std::uint64_t{1024} * gpu->shared_kib / shared : room;
  const std::uint64_t blocks = std::min({by_block, by_registers, by_scratch});
  const OccupancyLimit limit = blocks * warps == room   ? OccupancyLimit::none
                               : blocks == by_block     ? OccupancyLimit::block
                               : blocks == by_registers ? OccupancyLimit::registers
                                                        : OccupancyLimit::scratch;
  return Occupancy{100.0 * static_cast<double>(blocks * warps) / static_cast<double>(room), limit};
}

}  // namespace kstat
