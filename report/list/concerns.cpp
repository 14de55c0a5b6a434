#include "list/concerns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "explain/advice_sentences.hpp"
#include "explain/code_findings.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/findings/code_lines.hpp"
#include "model/findings/slow_code.hpp"
#include "model/rows/usage.hpp"
#include "profile/site_flags.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;

// A call of printf or sin takes less, and the user cannot help that.
constexpr std::uint64_t large_stack = 64;

std::uint64_t spilled_amount(const KernelRow& /*row*/, const DeviceCode& code) {
  return code.spills == true ? std::max<std::uint64_t>(code.stack_bytes.value_or(0), 1) : 0;
}

std::string spills_reason(const KernelRow& /*row*/, const DeviceCode& code) {
  return "spills registers on " + code.arch +
         (code.stack_bytes ? ", and has " + counted(*code.stack_bytes, "byte") + " of stack" : "");
}

std::uint64_t stack_amount(const KernelRow& row, const DeviceCode& code) {
  const std::uint64_t for_abort = row.site->has_flag(site_flag::access_fault) ? site_flag::abort_buffer_bytes : 0;
  const std::uint64_t bytes = code.stack_bytes.value_or(0);
  if (bytes < large_stack + for_abort) return 0;
  const auto spills = [](const DeviceCode& one) { return one.spills == true; };
  return std::any_of(row.compiled.begin(), row.compiled.end(), spills) ? 0 : bytes;
}

std::string stack_reason(const KernelRow& /*row*/, const DeviceCode& code) {
  return fmt::format("has {} of stack on {}", counted(code.stack_bytes.value_or(0), "byte"), code.arch);
}

std::string stack_remedy(const KernelRow& row, const DeviceCode& code) {
  for (const Finding& finding : code_findings(row, code)) {
    if (finding.rule == "spills" || finding.rule == "stack") return std::string(finding.remedy);
  }
  return {};
}

SourceLine busiest_stack_line(const KernelRow& /*row*/, const DeviceCode& code) {
  return source_of(line_with_most_stack(code));
}

std::uint64_t slow_amount(const KernelRow& row, const DeviceCode& code) {
  if (slow_code(row, code).empty()) return 0;
  const CodeCounts& counts = code.counts.value();
  return std::max<std::uint64_t>(std::uint64_t{counts.fp64_round_trips} + counts.cas_loops + counts.int64_divisions, 1);
}

std::string slow_reason(const KernelRow& row, const DeviceCode& code) {
  std::vector<std::string> messages;
  for (const Finding& finding : slow_code(row, code)) messages.push_back(finding.message);
  return fmt::format("has slow code on {}: {}", code.arch, fmt::join(messages, "; "));
}

std::string slow_remedy(const KernelRow& row, const DeviceCode& code) {
  return std::string(slow_code(row, code).at(0).remedy);
}

SourceLine first_slow_line(const KernelRow& row, const DeviceCode& code) { return slow_code(row, code).at(0).source; }

// Without the hook there are no thresholds, and so no headroom. A hint asks for the mechanism whatever the size.
std::uint64_t closure_amount(const KernelRow& row, const DeviceCode& /*code*/) {
  const Placement& placement = row.placement;
  const bool may_shrink = placement.is_affected() && placement.rules == nullptr && row.site->hint <= Hint::none;
  if (!may_shrink && !must_shrink(row)) return 0;
  return placement.closure_size.value_or(placement.closure_min.value_or(1));
}

std::string closure_reason(const KernelRow& row, const DeviceCode& /*code*/) {
  if (must_shrink(row)) return shrinking_reason(row);
  const std::string size = closure_text(row.placement);
  const std::optional<std::uint64_t> read = read_bytes(row);
  const bool reads_less = read && read < (row.site->closure_size ? row.site->closure_size : row.site->closure_min);
  return fmt::format("launches through {} memory{}{}", word(row.placement.mechanism),
                     size.empty() ? "" : ", with a closure of " + size + " bytes",
                     reads_less ? ", of which it reads at most " + render::grouped(read) : "");
}

std::string closure_remedy(const KernelRow& row, const DeviceCode& /*code*/) {
  const std::vector<Advice> advice = row.layout != nullptr ? advise(row) : std::vector<Advice>();
  if (!advice.empty() && advice.front().result) return advice_action(row, advice.front());
  return row.layout != nullptr ? "Make the functor smaller, starting with its largest members."
                               : "Give it a functor with only the members that it reads. A build with $(kstat flags "
                                 "--debug) shows which those are.";
}

constexpr std::array<Cause, 4> causes{{
    {.is_in_code = true,
     .amount = spilled_amount,
     .reason = spills_reason,
     .remedy = stack_remedy,
     .source = busiest_stack_line,
     .of_one = "spills registers",
     .of_many = "spill registers"},
    {.is_in_code = true,
     .amount = stack_amount,
     .reason = stack_reason,
     .remedy = stack_remedy,
     .source = busiest_stack_line,
     .of_one = "has a large stack",
     .of_many = "have a large stack"},
    {.is_in_code = true,
     .amount = slow_amount,
     .reason = slow_reason,
     .remedy = slow_remedy,
     .source = first_slow_line,
     .of_one = "has slow code",
     .of_many = "have slow code"},
    {.is_in_code = false, .amount = closure_amount, .reason = closure_reason, .remedy = closure_remedy},
}};

Concern worst_of(const KernelRow& row, const Cause& cause) {
  if (!cause.is_in_code) return {&row, &cause, &row.shown_code(), cause.amount(row, row.shown_code())};
  Concern worst{&row, &cause, nullptr, 0};
  for (const DeviceCode& code : row.compiled) {
    const std::uint64_t amount = cause.amount(row, code);
    if (amount > worst.amount) worst = {&row, &cause, &code, amount};
  }
  return worst;
}

}  // namespace

std::vector<Concern> concerns_of(const std::vector<KernelRow>& rows) {
  std::vector<Concern> concerns;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr) continue;
    for (const Cause& cause : causes) {
      if (const Concern concern = worst_of(row, cause); concern.amount != 0) concerns.push_back(concern);
    }
  }
  return concerns;
}

std::vector<std::string> concern_counts(const std::vector<Concern>& concerns) {
  std::vector<std::string> parts;
  for (const Cause& cause : causes) {
    if (!cause.is_in_code) continue;
    const auto has_it = [&](const Concern& one) { return one.cause == &cause && one.is_the_users(); };
    const auto kernels = static_cast<std::uint64_t>(std::count_if(concerns.begin(), concerns.end(), has_it));
    if (kernels == 0) continue;
    parts.push_back((parts.empty() ? counted(kernels, "kernel") : render::grouped(kernels)) + ' ' +
                    (kernels == 1 ? cause.of_one : cause.of_many));
  }
  if (parts.empty()) return {};
  return {fmt::format("{}.", fmt::join(parts, ", "))};
}

bool must_shrink(const KernelRow& row) {
  return row.placement.is_affected() && row.placement.headroom.value_or(0) < 0 && !row.never_ran();
}

std::string shrinking_reason(const KernelRow& row) {
  const Mechanism best = row.placement.rules->ladder(row.site->hint).mechanism(0);
  std::string text =
      fmt::format("must lose {} to reach the {} mechanism",
                  counted(0 - static_cast<std::uint64_t>(row.placement.headroom.value_or(0)), "byte"), word(best));
  const std::optional<std::uint64_t> read = read_bytes(row);
  if (read && read < row.site->closure_size) {
    text += fmt::format(", and reads at most {} of its closure's {}", render::grouped(read),
                        render::grouped(row.site->closure_size));
  }
  return text;
}

}  // namespace kstat
