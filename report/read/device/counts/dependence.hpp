// Two costs that no one instruction shows. Both follow values in the order of the code, and not through memory.
#pragma once

#include "read/device/decode/instruction.hpp"

namespace kstat::device {

// The narrowings of a double that comes from a widened float, and from no double that was loaded.
std::vector<const Instruction*> fp64_round_trips(const Routine& routine);

// For AMD's code. The compiler moves the start of a division out of a loop, where it has no line. This gives it the
// line of the division's rest.
void place_hoisted_divisions(Routine& routine);

// Each compare-and-swap whose result decides whether the loop around it goes on.
std::vector<const Instruction*> cas_loops(const Routine& routine);

}  // namespace kstat::device
