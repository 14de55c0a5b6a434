// What a kernel's device code says of it, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "profile/reads.hpp"

namespace kstat {

// One kernel, compiled for one architecture.
struct DeviceCode {
  std::string arch;  // As `sm_90` or `gfx90a`. PTX alone is as `compute_90`, and has only its reads.
  std::optional<std::uint32_t> registers;
  std::optional<std::uint32_t> scalar_registers;
  std::optional<std::uint64_t> stack_bytes;
  std::optional<std::uint64_t> shared_bytes;
  std::optional<bool> spills;
  Reads reads = {};
  // How many warps the registers let one multiprocessor hold, and how many it can hold at all.
  std::optional<std::uint32_t> warps = std::nullopt;
  std::optional<std::uint32_t> most_warps = std::nullopt;
  std::optional<std::uint64_t> code_bytes = std::nullopt;  // The size of the kernel's symbol.

  // In per cent.
  std::optional<double> occupancy() const {
    return warps && most_warps > 0U ? std::optional(100.0 * *warps / *most_warps) : std::nullopt;
  }

  auto fields() const {
    return std::tie(arch, registers, scalar_registers, stack_bytes, shared_bytes, spills, warps, most_warps, reads,
                    code_bytes);
  }
  bool operator<(const DeviceCode& other) const { return fields() < other.fields(); }
};

}  // namespace kstat
