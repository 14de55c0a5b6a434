#include "check/accept.hpp"

#include <algorithm>

#include "check/step_rules.hpp"
#include "diff/toolchain.hpp"
#include "frontend/inputs.hpp"
#include "lint/record.hpp"
#include "model/match/locked_kernel.hpp"
#include "model/match/unseen.hpp"
#include "read/load/input_gaps.hpp"
#include "read/lock/lock_file.hpp"
#include "steps/locked_step.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

struct SortedKernel : OrderedKernel {
  std::string text;  // It decides only between kernels that no name and no place in the source tells apart.

  auto key() const {
    return std::tie(kernel.is_kokkos_own, kernel.functor, kernel.tag, kernel.backend, order, kernel.label,
                    kernel.pattern, kernel.policy, text);
  }
};

std::map<std::string, LockedProgram> programs_of(const Side& side) {
  std::map<std::string, LockedProgram> programs;
  for (const auto& [id, run] : side.profile.runs) {
    const auto [entry, is_new] = programs.try_emplace(printable(run.program));
    LockedProgram& program = entry->second;
    program.name = entry->first;
    program.is_run_alone = !run.is_scan() && (is_new || program.is_run_alone);
    program.lacks_other_kernels = program.lacks_other_kernels || run.note_value(note::left_out_kernels) != 0;
    if (const std::uint64_t unhooked = run.note_value(note::unhooked_kernels); unhooked != 0)
      program.unhooked_kernels = program.unhooked_kernels.value_or(0) + unhooked;
  }
  return programs;
}

}  // namespace

Lock lock_of(const Side& side, const std::vector<std::string>& regions, const std::string& rules) {
  Lock lock;
  for (const Step& step : marked_steps(side, regions)) lock.steps.push_back(locked_step(side, step));
  if (lock.steps.empty()) require_mechanisms(side);
  Toolchain toolchain = toolchain_of(side);
  lock.compilers = std::move(toolchain.compilers);
  lock.kokkos_versions = std::move(toolchain.kokkos_versions);
  lock.rules = rules_in_lock(rules);
  lock.is_incomplete = is_incomplete(side);
  for (const std::string& file : files_that_may_hide_kernels(side.profile, side.rows))
    lock.unhooked_files.insert(printable(file));
  LintRecords records = lint_records(side);
  lock.host_code = records[nullptr];

  std::map<std::string, std::vector<SortedKernel>> by_program;
  for (const KernelRow& row : side.rows) {
    if (row.site == nullptr && row.is_kokkos_own()) continue;  // It only says that some View was made.
    SortedKernel made{locked_kernel(row), {}};
    made.kernel.lint = records[&row];
    made.kernel.code.assign(row.compiled.begin(), row.compiled.end());
    made.text = lock::kernel_text(made.kernel);
    by_program[printable(row.program)].push_back(std::move(made));
  }
  for (auto& [name, program] : programs_of(side)) {
    std::vector<SortedKernel>& kernels = by_program[name];
    std::sort(kernels.begin(), kernels.end(), [](const auto& a, const auto& b) { return a.key() < b.key(); });
    for (SortedKernel& one : kernels) program.kernels.push_back(std::move(one.kernel));
    if (!kernels.empty() || program.unhooked_kernels || program.lacks_other_kernels)
      lock.programs.push_back(std::move(program));
  }
  return lock;
}

}  // namespace kstat
