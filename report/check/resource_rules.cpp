#include "check/resource_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/findings/named.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using It = const Examined&;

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

// A kernel has one finding of each kind, however many architectures have the fault.
template <Excesses (*excesses)(It)>
FindingKind on_any_architecture(std::string_view name) {
  return {.name = name,
          .test = [](It it) { return !excesses(it).empty(); },
          .sentence = [](It it) { return excess_sentence(it, excesses(it)); },
          .remedy = "kstat diff shows each kernel's registers, stack and occupancy in two builds.",
          .code = [](It it) { return worst_of(excesses(it)).code; }};
}

}  // namespace

std::vector<FindingKind> resource_kinds() {
  return {
      on_any_architecture<too_many_registers>("registers"),
      on_any_architecture<too_much_stack>("stack"),
      on_any_architecture<lower_occupancy>("lower-occupancy"),
      on_any_architecture<larger_stack>("larger-stack"),
      on_any_architecture<new_spills>("new-spills"),
      {.name = "unknown-resources",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->unknown_resources != 0; },
       .sentence =
           [](It it) { return "the registers or stack of " + counted(it.coverage->unknown_resources, "kernel"); },
       .remedy = "Registers and stack are known only for linked device code, not for PTX alone. Comparing them with a "
                 "baseline also needs an architecture that both builds have."},
      {.name = "guessed-resources",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return it.coverage->guessed_resources != 0; },
       .sentence =
           [](It it) {
             return "the resources of " + counted(it.coverage->guessed_resources, "kernel") +
                    " against any but a guessed match";
           },
       .remedy = "kstat diff marks each doubtful match with a ?. A new baseline has none."},
      {.name = "unknown-occupancy",
       .severity = Severity::warning,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->archs_without_occupancy.empty(); },
       .sentence =
           [](It it) {
             return "the occupancy on " + named(it.coverage->archs_without_occupancy, "architecture", " new to kstat");
           },
       .remedy = "Scan both builds with a kstat that knows the architecture, or limit them with --max-registers."},
      {.name = "new-architecture",
       .severity = Severity::note,
       .is_of_kernel = false,
       .test = [](It it) { return !it.coverage->new_archs.empty(); },
       .sentence =
           [](It it) {
             return "the resources on " + named(it.coverage->new_archs, "architecture", " that the baseline lacks");
           },
       .remedy = {}},
  };
}

}  // namespace kstat
