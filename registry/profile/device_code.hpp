// What a kernel's device code says of it, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "profile/code_counts.hpp"
#include "profile/reads.hpp"

namespace kstat {

// PTX alone has an architecture such as `compute_90`.
inline constexpr std::string_view ptx_prefix = "compute_";
inline bool is_ptx(std::string_view arch) { return arch.substr(0, ptx_prefix.size()) == ptx_prefix; }

// One kernel, compiled for one architecture.
struct DeviceCode {
  std::string arch;  // As `sm_90` or `gfx90a`. Of PTX, only the reads, counts and lines are known.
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
  // The most threads in a block by its launch bounds, or else by any GPU's limit. Empty before format 3.
  std::optional<std::uint32_t> bound_threads = std::nullopt;
  // Of the several device functions that may be launched for it, where `registers` is the most of any.
  std::optional<std::uint32_t> least_registers = std::nullopt;
  std::optional<CodeCounts> counts = std::nullopt;
  // By file and line. They add up to `counts`, and there are none without a line table.
  std::vector<LineCounts> lines = {};
  std::optional<std::uint32_t> copies = std::nullopt;  // How many compiled files have it.
  // Every copy of every device function that may be launched for it.
  std::vector<CodeShare> shares = {};
  // On AMD: whether it has the code of printf, malloc or assert, which are inlined with their own loops.
  std::optional<bool> has_runtime = std::nullopt;

  // In per cent.
  std::optional<double> occupancy() const {
    return warps && most_warps > 0U ? std::optional(100.0 * *warps / *most_warps) : std::nullopt;
  }

  auto fields() const {
    return std::tie(arch, registers, scalar_registers, stack_bytes, shared_bytes, spills, warps, most_warps, reads,
                    code_bytes, bound_threads, least_registers, counts, lines, copies, shares, has_runtime);
  }
  bool operator<(const DeviceCode& other) const { return fields() < other.fields(); }
};

}  // namespace kstat
