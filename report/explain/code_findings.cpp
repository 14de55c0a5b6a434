#include "explain/code_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "classify/type_text.hpp"
#include "model/findings/code_lines.hpp"
#include "model/findings/slow_code.hpp"
#include "model/rows/foreign.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

// A thread of NVIDIA's can have 255, which ptxas may leave a few short of. One of AMD's can have at least as many.
constexpr std::uint32_t nearly_all_registers = 250;

// tests/gpu/slow_code_test.cpp follows each of these.
constexpr std::string_view widen_kokkos_bounds =
    "Let it have more registers: give its policy Kokkos::LaunchBounds<256, 1>, or fewer threads, and keep any tile or "
    "team within that. This lowers its occupancy, so time both.";
constexpr std::string_view widen_own_bounds =
    "Let it have more registers: give it __launch_bounds__(256, 1), or fewer threads, and keep its blocks within that. "
    "This lowers its occupancy, so time both.";
constexpr std::string_view keep_fewer_values =
    "It cannot have more registers, so keep fewer values live at once: finish with some before you load the others, in "
    "a loop or a kernel of their own.";
constexpr std::string_view keep_in_registers =
    "An array is on the stack if it has a run-time index, and any variable is if its address goes to a function that "
    "is not inlined. Give the loops over it constant bounds and #pragma unroll, and inline the function. If a local "
    "struct's constructor assigns Views, initialise them instead. The stack of printf, sin and cos needs no change.";
constexpr std::string_view keep_own_in_registers =
    "An array is on the stack if it has a run-time index, and any variable is if its address goes to a function that "
    "is not inlined. Give the loops over it constant bounds and #pragma unroll, and inline the function. The stack of "
    "printf, sin and cos needs no change.";

// As "400 bytes of stack, with 90 of its 120 accesses on this line".
std::string stack_message(const DeviceCode& code, const LineCounts* line) {
  std::string size = render::counted(code.stack_bytes.value(), "byte") + " of stack";
  // An access through a generic pointer looks like any other.
  if (!code.counts || code.counts->stack_accesses == 0) return size;
  const std::string accesses = render::counted(code.counts->stack_accesses, "access");
  if (line == nullptr) return fmt::format("{}, with {}", size, accesses);
  return fmt::format("{}, with {} of its {} on this line", size, render::grouped(line->counts.stack_accesses),
                     accesses);
}

// With KOKKOS_ENABLE_HIP_MULTIPLE_KERNEL_INSTANTIATIONS, Kokkos also compiles a kernel for small blocks, with more
// registers, and launches that one if the other spills.
bool avoids_its_spills(const DeviceCode& code) {
  return code.spills == true && starts_with(code.arch, "gfx") && code.least_registers &&
         code.least_registers < code.registers && code.registers < nearly_all_registers;
}

Finding stack_finding(const KernelRow& row, const DeviceCode& code) {
  const bool spills = code.spills == true;
  const LineCounts* const line = spills ? line_with_most_spills(code) : line_with_most_stack(code);
  Finding finding{.rule = "stack",
                  .severity = Severity::note,
                  .message = stack_message(code, line),
                  .remedy = is_foreign(row) ? keep_own_in_registers : keep_in_registers,
                  .row = &row,
                  .source = source_of(line)};
  if (!spills) return finding;
  finding.rule = "spills";
  finding.severity = Severity::warning;
  finding.message.insert(0, "registers spill to ");
  finding.remedy = is_foreign(row) ? widen_own_bounds : widen_kokkos_bounds;
  if (code.registers >= nearly_all_registers) finding.remedy = keep_fewer_values;
  return finding;
}

}  // namespace

std::vector<Finding> code_findings(const KernelRow& row, const DeviceCode& code) {
  std::vector<Finding> findings = slow_code(row, code);
  if (code.stack_bytes > 0U && !row.is_kokkos_own() && !avoids_its_spills(code))
    findings.insert(code.spills == true ? findings.begin() : findings.end(), stack_finding(row, code));
  return findings;
}

const LineCounts* main_line(const KernelRow& row, const DeviceCode& code) {
  if (code.lines.empty()) return nullptr;
  for (const Finding& finding : code_findings(row, code)) {
    for (const LineCounts& line : code.lines) {
      if (line.source.line && line.source.line == finding.source.line && line.source.file == finding.source.file)
        return &line;
    }
  }
  return line_with_most(code, [](const LineCounts& line) { return line.counts.instructions; });
}

std::vector<KernelFindings> ranked_findings(const std::vector<KernelRow>& rows) {
  std::vector<KernelFindings> ranked;
  for (const KernelRow& row : rows) {
    if (row.never_ran()) continue;
    std::vector<Finding> findings = code_findings(row, row.shown_code());
    if (!findings.empty() && findings.back().severity == Severity::note) findings.pop_back();
    if (!findings.empty()) ranked.push_back({&row, std::move(findings)});
  }
  const auto weight = [](const KernelFindings& entry) {
    const DeviceCode& code = entry.row->shown_code();
    return std::tuple(entry.row->totals.total_ns, code.spills == true ? code.stack_bytes.value_or(0) : 0,
                      code.code_bytes);
  };
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const KernelFindings& a, const KernelFindings& b) { return weight(a) > weight(b); });
  return ranked;
}

}  // namespace kstat
