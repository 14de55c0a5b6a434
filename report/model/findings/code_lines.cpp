#include "model/findings/code_lines.hpp"

namespace kstat {

const LineCounts* line_with_most_stack(const DeviceCode& code) {
  return line_with_most(code, [](const LineCounts& line) { return line.counts.stack_accesses; });
}

const LineCounts* line_with_most_spills(const DeviceCode& code) {
  if (!code.counts || !code.counts->spill_accesses) return line_with_most_stack(code);
  return line_with_most(code, [](const LineCounts& line) { return line.counts.spill_accesses.value_or(0); });
}

}  // namespace kstat
