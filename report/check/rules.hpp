// The rules of a check. docs/check.md lists each.
#pragma once

#include "model/findings/finding.hpp"
#include "model/match/changes.hpp"

namespace kstat {

// What a check compares with a baseline.
enum class CheckKind : std::uint8_t { mechanism, resources, code, lint, steps };

inline constexpr auto all_check_kinds = {CheckKind::mechanism, CheckKind::resources, CheckKind::code, CheckKind::lint,
                                         CheckKind::steps};

template <>
struct WordsOf<CheckKind> {
  static constexpr std::array all{"mechanism", "resources", "code", "lint", "steps"};
};

struct Allowance {
  std::optional<std::uint64_t> closure_size = std::nullopt;
  std::optional<std::uint64_t> functor_size = std::nullopt;
  std::optional<Mechanism> mechanism = std::nullopt;
  std::optional<std::uint64_t> registers = std::nullopt;
  std::optional<std::uint64_t> stack_bytes = std::nullopt;
  bool keeps_resources = false;                      // No worse than in the baseline.
  std::optional<double> code_growth = std::nullopt;  // In per cent of the baseline's.

  bool any() const { return closure_size || functor_size || mechanism || registers || stack_bytes; }
};

// A kernel, the limits that it is held to, and where they come from.
struct Demand {
  const KernelRow* row = nullptr;
  Allowance limits = {};
  std::string_view criterion = {};       // An option, or a budget line's place.
  const KernelChange* change = nullptr;  // Since the baseline, if that gives the limits.
};

struct CheckFinding : Finding {
  Demand demand = {};
  const DeviceCode* code = nullptr;  // For a finding on resources or slow code: the architecture that it is about.
  CheckKind kind = CheckKind::mechanism;
  std::string member = {};  // That of a finding of lint.
  std::string name = {};    // Of its kernel, told apart from the others that are shown.
  std::vector<std::string> details = {};
  bool is_consequence = false;  // Of the finding before it.

  // The name of the baseline's kernel that it compares with, if that match is doubtful. Else it is empty.
  std::string_view guessed_match() const {
    return demand.change != nullptr && demand.change->guessed ? demand.change->before->name : std::string_view();
  }
};

// Equal members are too little to be sure that a kernel with other code is no new one. So this makes an error of such a
// pair a warning.
void soften_if_renamed(CheckFinding& finding);

// Each adds the findings of all demands for its first rule, then for its second, and so on.
void add_size_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings);
// A kernel has one finding of each rule, however many architectures have the fault.
void add_resource_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings);

// For all of it. A warning never fails.
void warn_of_slow_code(const Side& side, std::vector<CheckFinding>& findings);
// An error for each kind that a kernel did not have before, and warnings for new kernels.
void check_slow_code(const std::vector<KernelChange>& changes, std::vector<CheckFinding>& findings, Gaps& gaps);

// As "launched through constant memory, with 632 bytes".
std::string launch_text(const Placement& placement);

}  // namespace kstat
