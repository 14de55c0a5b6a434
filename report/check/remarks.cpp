#include "check/remarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/columns/kernel_columns.hpp"
#include "model/findings/slow_code.hpp"
#include "model/rows/foreign.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "steps/change_sentences.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_remarks = 5;

std::string short_kernel_name(const KernelRow& row) { return render::elided(row.name, 80); }

void add_some(const char* title, const std::vector<std::string>& texts, std::vector<std::string>& lines) {
  for (std::size_t i = 0; i < std::min(texts.size(), most_remarks); ++i) lines.push_back(title + texts[i] + '.');
  if (texts.size() > most_remarks)
    lines.push_back(
        fmt::format("{}{} more, which kstat diff lists.", title, render::grouped(texts.size() - most_remarks)));
}

std::string new_kernel_text(const KernelRow& row) {
  std::vector<std::string> facts;
  if (!is_foreign(row)) facts.push_back(launch_text(row.placement));
  if (const DeviceCode& code = row.shown_code(); code.registers && code.stack_bytes) {
    facts.push_back(fmt::format("{}, {} of stack{}{} on {}", render::counted(*code.registers, "register"),
                                render::counted(*code.stack_bytes, "byte"), code.spills == true ? " with spills" : "",
                                code.occupancy() ? ", occupancy " + render::percent(code.occupancy()) : "", code.arch));
  }
  const std::string source = source_text(Finding{.row = &row});
  return fmt::format("{}{}: {}", short_kernel_name(row), source.empty() ? "" : " at " + source, fmt::join(facts, "; "));
}

// Empty unless it got better in a kind that was compared.
std::string improvement_text(const KernelChange& change, const std::set<CheckKind>& kinds) {
  if (kinds.count(CheckKind::mechanism) != 0 && change.mechanism_steps() < 0)
    return fmt::format("{}, and was {}", launch_text(change.after->placement), launch_text(change.before->placement));
  for (const auto& [before, after] : change.codes) {
    const CodeChange undone{after, before};
    const std::string on = " on " + after->arch;
    if (kinds.count(CheckKind::resources) != 0) {
      if (undone.has_larger_stack())
        return fmt::format("stack {} → {} bytes{}", render::grouped(before->stack_bytes),
                           render::grouped(after->stack_bytes), on);
      if (undone.has_lower_occupancy())
        return fmt::format("occupancy {} → {}{}", render::percent(before->occupancy()),
                           render::percent(after->occupancy()), on);
      if (undone.has_new_spills()) return "no more spills" + on;
    }
    if (kinds.count(CheckKind::code) == 0) continue;
    if (const std::vector<Finding> gone = new_slow_code(*change.before, *before, *after); !gone.empty())
      return fmt::format("it no longer has {}{}", gone.front().message, on);
  }
  return {};
}

// Of the kernels that both sides have, on the architectures that both have.
std::string code_growth_line(const std::vector<KernelChange>& changes) {
  std::uint64_t then = 0;
  std::uint64_t now = 0;
  std::int64_t most = 0;
  std::string largest;
  for (const KernelChange& change : changes) {
    for (const auto& [before, after] : change.codes) {
      if (!before->code_bytes || !after->code_bytes) continue;
      then += *before->code_bytes;
      now += *after->code_bytes;
      const auto growth = static_cast<std::int64_t>(*after->code_bytes - *before->code_bytes);
      if (growth <= most) continue;
      most = growth;
      largest = fmt::format("{} grew most, {} → {} on {}", short_kernel_name(*change.after),
                            render::grouped(before->code_bytes), render::grouped(after->code_bytes), after->arch);
    }
  }
  if (most == 0) return {};
  return fmt::format("Code: {} → {} bytes in the kernels that both have; {}.", render::grouped(then),
                     render::grouped(now), largest);
}

}  // namespace

Remarks remarks_of(const CheckResult& result) {
  std::set<const KernelRow*> failed;
  for (const Finding& finding : result.findings) {
    if (finding.fails) failed.insert(finding.row);
  }
  std::vector<std::string> added;
  std::vector<std::string> better;
  for (const KernelChange& change : result.changes) {
    if (!is_users_on_gpu(change.after)) continue;
    if (change.change == Change::added) added.push_back(new_kernel_text(*change.after));
    if (change.before == nullptr || change.guessed || failed.count(change.after) != 0) continue;
    if (const std::string text = improvement_text(change, result.kinds); !text.empty())
      better.push_back(short_kernel_name(*change.after) + ": " + text);
  }
  if (result.mended_errors != 0) better.push_back(render::counted(result.mended_errors, "fewer error") + " of lint");

  Remarks remarks{{}, !better.empty()};
  add_some("New: ", added, remarks.lines);
  add_some("Better: ", better, remarks.lines);
  if (const std::string line = code_growth_line(result.changes);
      result.kinds.count(CheckKind::code) != 0 && !line.empty())
    remarks.lines.push_back(line);
  for (const std::unique_ptr<StepChange>& step : result.steps) {
    remarks.lines.push_back(step_change_sentence(*step));
    const auto loses = [&](OperationKind kind) { return step->after.choice.is_region() && step->loses(kind); };
    if (std::any_of(operation_kinds.begin(), operation_kinds.end(), loses)) remarks.has_improvement = true;
  }
  return remarks;
}

}  // namespace kstat
