// Which of the user's lines has the most of something in a kernel's device code.
#pragma once

#include "profile/device_code.hpp"

namespace kstat {

// Null if no line of the user's has any. `count` takes a LineCounts. The first line wins a tie.
template <class Count>
const LineCounts* line_with_most(const DeviceCode& code, const Count& count) {
  const LineCounts* most = nullptr;
  for (const LineCounts& line : code.lines) {
    if (line.source.line && count(line) > (most != nullptr ? count(*most) : 0U)) most = &line;
  }
  return most;
}

const LineCounts* line_with_most_stack(const DeviceCode& code);
// By its stack accesses, where the code does not mark spills.
const LineCounts* line_with_most_spills(const DeviceCode& code);

inline SourceLine source_of(const LineCounts* line) { return line != nullptr ? line->source : SourceLine{}; }

}  // namespace kstat
