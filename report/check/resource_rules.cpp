#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/rules.hpp"
#include "model/findings/code_lines.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::grouped;
using It = const Demand&;

// What is wrong on one architecture.
struct Excess {
  const DeviceCode* code;
  double amount;       // Only to find the worst.
  std::string figure;  // As "stack of 256".
  std::string bound;   // As ", was 0".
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
    all.push_back({&code, static_cast<double>(*code.stack_bytes), "stack of " + grouped(code.stack_bytes),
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
    return Excess{&after, *before.occupancy() - *after.occupancy(), "occupancy " + render::percent(after.occupancy()),
                  ", was " + render::percent(before.occupancy())};
  });
}

Excesses larger_stack(It it) {
  return since_baseline(it, &CodeChange::has_larger_stack, [](const DeviceCode& before, const DeviceCode& after) {
    return Excess{&after, static_cast<double>(*after.stack_bytes - *before.stack_bytes),
                  "stack of " + grouped(after.stack_bytes), ", was " + grouped(before.stack_bytes)};
  });
}

Excesses new_spills(It it) {
  return since_baseline(it, &CodeChange::has_new_spills, [](const DeviceCode& /*before*/, const DeviceCode& after) {
    return Excess{&after, 0, "now spills registers", ""};
  });
}

const Excess& worst_of(const Excesses& all) {
  return *std::max_element(all.begin(), all.end(),
                           [](const Excess& a, const Excess& b) { return a.amount < b.amount; });
}

// As "stack of 256 on sm_80, was 0; also on sm_75".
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
  Excesses (*excesses)(It);
  const LineCounts* (*line)(const DeviceCode&) = nullptr;  // Null where the kernel's own line has to do.
};

constexpr std::array<ResourceRule, 5> resource_rules{{
    {.name = "registers", .excesses = too_many_registers},
    {.name = "stack", .excesses = too_much_stack, .line = line_with_most_stack},
    {.name = "lower-occupancy", .excesses = lower_occupancy},
    {.name = "larger-stack", .excesses = larger_stack, .line = line_with_most_stack},
    {.name = "new-spills", .excesses = new_spills, .line = line_with_most_spills},
}};

}  // namespace

void add_resource_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings) {
  for (const ResourceRule& rule : resource_rules) {
    for (It it : demands) {
      const Excesses all = rule.excesses(it);
      if (all.empty()) continue;
      const DeviceCode* const worst = worst_of(all).code;
      const Finding finding{.rule = rule.name,
                            .fails = true,
                            .message = excess_sentence(it, all),
                            .remedy = "kstat diff shows each kernel's registers, stack and occupancy in two builds.",
                            .row = it.row,
                            .source = source_of(rule.line != nullptr ? rule.line(*worst) : nullptr)};
      findings.push_back({finding, it, worst});
    }
  }
}

}  // namespace kstat
