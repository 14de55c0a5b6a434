// What a kernel's instructions are, and which lines they come from, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "profile/source_line.hpp"

namespace kstat {

// These count instructions in the code, and not how often they run. A function that a kernel calls counts once.
struct CodeCounts {
  std::uint32_t instructions = 0;
  std::uint32_t stack_accesses = 0;
  // The stack accesses that save or restore a register. Only a cubin from CUDA 12.9 on marks them.
  std::optional<std::uint32_t> spill_accesses = std::nullopt;
  std::uint32_t fp64_ops = 0;
  // Conversions to float of a double that was calculated from floats, and from no double in memory.
  std::uint32_t fp64_round_trips = 0;
  std::uint32_t cas_loops = 0;
  std::uint32_t int64_divisions = 0;  // Remainders too.

  void add(const CodeCounts& other) {
    instructions += other.instructions;
    stack_accesses += other.stack_accesses;
    if (other.spill_accesses) spill_accesses = spill_accesses.value_or(0) + *other.spill_accesses;
    fp64_ops += other.fp64_ops;
    fp64_round_trips += other.fp64_round_trips;
    cas_loops += other.cas_loops;
    int64_divisions += other.int64_divisions;
  }

  auto fields() const {
    return std::tie(instructions, stack_accesses, spill_accesses, fp64_ops, fp64_round_trips, cas_loops,
                    int64_divisions);
  }
  bool operator<(const CodeCounts& other) const { return fields() < other.fields(); }
};

// A kernel's instructions that come from one line of the user's, with what that line inlines from Kokkos, the standard
// library and the vendor's headers. Those that no such line called have no file and no line.
struct LineCounts {
  SourceLine source;
  CodeCounts counts = {};
  std::optional<std::uint32_t> live_registers = std::nullopt;  // The most at any of them. It is never saved.

  auto fields() const { return std::tie(source.file, source.line, counts); }
  bool operator<(const LineCounts& other) const { return fields() < other.fields(); }
};

// The bytes that a kernel takes in the device code of one compiled file.
struct CodeShare {
  std::string file;  // Without its folder. Empty if the binary does not say.
  std::uint64_t bytes = 0;

  auto fields() const { return std::tie(file, bytes); }
  bool operator<(const CodeShare& other) const { return fields() < other.fields(); }
};

}  // namespace kstat
