#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/rules.hpp"
#include "model/findings/code_lines.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::grouped;
using It = const Demand&;

// What is wrong on one architecture.
struct Excess {
  const DeviceCode* code;
  double amount;       // Only to find the worst.
  std::string figure;  // As "stack of 256 bytes".
  std::string bound;   // As ", over 0".
};
using Excesses = std::vector<Excess>;

Excesses too_many_registers(It it) {
  Excesses all;
  for (const DeviceCode& code : it.row->compiled) {
    if (!it.limits.registers || code.registers <= it.limits.registers) continue;
    all.push_back({&code, static_cast<double>(*code.registers), grouped(code.registers) + " registers",
                   ", over " + grouped(it.limits.registers)});
  }
  return all;
}

Excesses too_much_stack(It it) {
  Excesses all;
  for (const DeviceCode& code : it.row->compiled) {
    if (!it.limits.stack_bytes || code.stack_bytes <= it.limits.stack_bytes) continue;
    all.push_back({&code, static_cast<double>(*code.stack_bytes),
                   "stack of " + render::counted(*code.stack_bytes, "byte"),
                   ", over " + grouped(it.limits.stack_bytes)});
  }
  return all;
}

template <class Describe>
Excesses since_baseline(It it, bool (CodeChange::*is_worse)() const, Describe describe) {
  Excesses all;
  if (!it.limits.keeps_resources) return all;
  for (const CodeChange& change : it.change->codes) {
    if ((change.*is_worse)()) all.push_back(describe(*change.before, *change.after));
  }
  return all;
}

Excesses lower_occupancy(It it) {
  return since_baseline(it, &CodeChange::has_lower_occupancy, [](const DeviceCode& before, const DeviceCode& after) {
    return Excess{
        &after, *before.occupancy() - *after.occupancy(),
        fmt::format("occupancy {} → {}", render::percent(before.occupancy()), render::percent(after.occupancy())),
        before.registers < after.registers
            ? fmt::format(", with {} → {} registers", grouped(before.registers), grouped(after.registers))
            : ""};
  });
}

Excesses larger_stack(It it) {
  return since_baseline(it, &CodeChange::has_larger_stack, [](const DeviceCode& before, const DeviceCode& after) {
    return Excess{&after, static_cast<double>(*after.stack_bytes - *before.stack_bytes),
                  fmt::format("stack {} → {} bytes", grouped(before.stack_bytes), grouped(after.stack_bytes)), ""};
  });
}

Excesses new_spills(It it) {
  return since_baseline(it, &CodeChange::has_new_spills, [](const DeviceCode& /*before*/, const DeviceCode& after) {
    return Excess{&after, 0, "spills registers", ", and did not before"};
  });
}

Excesses too_much_growth(It it) {
  Excesses all;
  if (!it.limits.code_growth) return all;
  for (const auto& [before, after] : it.change->codes) {
    if (before->code_bytes.value_or(0) == 0 || after->code_bytes <= before->code_bytes) continue;
    const double growth = 100.0 * static_cast<double>(*after->code_bytes - *before->code_bytes) /
                          static_cast<double>(*before->code_bytes);
    if (growth <= *it.limits.code_growth) continue;
    all.push_back({after, growth,
                   fmt::format("code {} → {} bytes", grouped(before->code_bytes), grouped(after->code_bytes)),
                   fmt::format(", which is over {}% more", render::decimal(*it.limits.code_growth))});
  }
  return all;
}

const Excess& worst_of(const Excesses& all) {
  return *std::max_element(all.begin(), all.end(),
                           [](const Excess& a, const Excess& b) { return a.amount < b.amount; });
}

// As "stack 0 → 256 bytes on sm_80; also on sm_75".
std::string excess_sentence(It it, const Excesses& all) {
  const Excess& worst = worst_of(all);
  std::string text = fmt::format("{} on {}{}", worst.figure, worst.code->arch, worst.bound);
  std::vector<std::string_view> others;
  for (const Excess& one : all) {
    if (&one != &worst) others.push_back(one.code->arch);
  }
  if (!others.empty()) text += fmt::format("; also on {}", fmt::join(others, ", "));
  return it.change != nullptr && it.change->guessed ? text + "; the match is a guess" : text;
}

struct ResourceRule {
  std::string_view name;
  std::string_view title;
  Excesses (*excesses)(It);
  const LineCounts* (*line)(const DeviceCode&) = nullptr;  // Null where the kernel's own line has to do.
  std::string_view remedy;
  CheckKind kind = CheckKind::resources;
};

constexpr std::string_view use_fewer_registers =
    "More registers for each thread let fewer threads run at once. Keep fewer values alive at a time, or split the "
    "kernel. kstat explain --lines shows its costs by line.";
constexpr std::string_view use_less_stack =
    "A GPU's stack is in slow memory. A local array goes there if its index is known only at run time, so use scalars, "
    "or a loop of constant length. kstat explain --lines shows the accesses by line.";

constexpr std::array<ResourceRule, 6> resource_rules{{
    {.name = "registers",
     .title = "A kernel has more registers than its limit",
     .excesses = too_many_registers,
     .remedy = use_fewer_registers},
    {.name = "stack",
     .title = "A kernel has more stack than its limit",
     .excesses = too_much_stack,
     .line = line_with_most_stack,
     .remedy = use_less_stack},
    {.name = "lower-occupancy",
     .title = "Fewer of a kernel's threads can run at once",
     .excesses = lower_occupancy,
     .remedy = use_fewer_registers},
    {.name = "larger-stack",
     .title = "A kernel keeps more in slow stack memory",
     .excesses = larger_stack,
     .line = line_with_most_stack,
     .remedy = use_less_stack},
    {.name = "new-spills",
     .title = "A kernel's values no longer fit its registers",
     .excesses = new_spills,
     .line = line_with_most_spills,
     .remedy = "What does not fit goes to slow memory. Keep fewer values alive at a time, split the kernel, or let "
               "LaunchBounds allow it more registers."},
    {.name = "code-growth",
     .title = "A kernel's code has grown",
     .excesses = too_much_growth,
     .remedy = "Look for a large function that is now inlined, or a loop that is now unrolled. kstat explain --lines "
               "shows the instructions by line.",
     .kind = CheckKind::code},
}};

}  // namespace

void soften_if_renamed(CheckFinding& finding) {
  const KernelChange* const change = finding.demand.change;
  if (change == nullptr || !change->is_renamed) return;
  finding.severity = Severity::warning;
  finding.fails = false;
  finding.message += fmt::format(", if it is {} under a new name", render::elided(change->before->name, 80));
}

void add_resource_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings) {
  for (const ResourceRule& rule : resource_rules) {
    for (It it : demands) {
      const Excesses all = rule.excesses(it);
      if (all.empty()) continue;
      const DeviceCode* const worst = worst_of(all).code;
      const Finding finding{.rule = rule.name,
                            .fails = true,
                            .message = excess_sentence(it, all),
                            .remedy = rule.remedy,
                            .row = it.row,
                            .source = source_of(rule.line != nullptr ? rule.line(*worst) : nullptr),
                            .title = rule.title};
      findings.push_back({finding, it, worst, rule.kind});
      soften_if_renamed(findings.back());
    }
  }
}

}  // namespace kstat
