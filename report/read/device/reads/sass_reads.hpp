// The bytes of its closure that a kernel in NVIDIA's machine code reads.
#pragma once

#include <functional>
#include <string_view>

#include "read/device/decode/instruction.hpp"
#include "read/device/reads/spans.hpp"

namespace kstat::device {

// Where a kernel finds things in the banks of constant memory.
struct Banks {
  std::string_view arch;
  std::int64_t parameters = 0;             // Where they start in bank 0.
  std::int64_t first_parameter = 0;        // The first one's offset from that start.
  std::optional<std::int64_t> buffer = 0;  // Where Kokkos's constant buffer starts in bank 3.
  std::string_view literals = {};          // Bank 2.
};

// Gives the section that is named for a function, with its text. It is null if the cubin has no such section, and has
// no instructions if its listing is damaged.
using SassRoutines = std::function<const Routine*(std::string_view function)>;

Reads sass_reads(const Routine& kernel, const SassRoutines& routines, const Closure& closure, const Banks& banks);

}  // namespace kstat::device
