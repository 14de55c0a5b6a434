// Counts a kernel's instructions by kind, in all and by source line.
#pragma once

#include <functional>
#include <map>

#include "profile/device_code.hpp"
#include "read/device/decode/instruction.hpp"
#include "read/dwarf/line_table.hpp"

namespace kstat::device {

// A routine that a kernel runs, with the line that first calls it.
struct Reached {
  const Routine* routine;
  std::uint32_t caller = 0;
};

// The kernel and whatever it calls, each once. `callee_of` gives null for a call that cannot be followed.
std::vector<Reached> reached_from(const Routine& kernel,
                                  const std::function<const Routine*(const Instruction&)>& callee_of);

// Sets the code's counts, and its lines if any instruction has one. `live_registers` is by address, and may be empty.
void add_counts(const std::vector<Reached>& routines, const dwarf::LineTable& lines, DeviceCode& code,
                const std::map<std::uint64_t, std::uint32_t>& live_registers = {});

// For machine code, whose lines are kept by address. A function that lies inside the routine, and has no line of the
// user's, takes that of its first call.
void add_lines(const dwarf::LineTable& lines, Routine& routine);

}  // namespace kstat::device
