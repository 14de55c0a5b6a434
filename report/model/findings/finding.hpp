// What kstat can find wrong. Every command and format draws on the one table of kinds.
#pragma once

#include <string>
#include <vector>

#include "lint/suspects.hpp"
#include "model/gaps/coverage.hpp"
#include "model/match/changes.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// An error fails, a warning fails with --strict, and a note never does.
enum class Severity : std::uint8_t { error, warning, note };

template <>
struct WordsOf<Severity> {
  static constexpr std::array all{"error", "warning", "note"};
};

// Which command reports it. `both` is check and lint, and `step_gate` is check --steps.
enum class Scope : std::uint8_t { check, lint, both, steps, step_gate };

struct Allowance {
  std::optional<std::uint64_t> closure_size;
  std::optional<std::uint64_t> functor_size;
  std::optional<Mechanism> mechanism;
  std::optional<std::uint64_t> registers = std::nullopt;
  std::optional<std::uint64_t> stack_bytes = std::nullopt;
  bool keeps_resources = false;  // No worse than in the baseline.

  bool any() const { return closure_size || functor_size || mechanism || registers || stack_bytes; }
};

// What a finding is about: a kernel and the limits that it is held to, one of its members, a time step or one line
// of it, or else what a whole check could not look at.
struct Examined {
  const KernelRow* row = nullptr;
  Allowance limits = {};
  std::string_view criterion = {};       // An option, or a budget line's place.
  const KernelChange* change = nullptr;  // Since the baseline, if that gives the limits.
  const Coverage* coverage = nullptr;
  const Suspect* suspect = nullptr;
  const Step* step = nullptr;
  const StepLine* line = nullptr;
  const StepChange* step_change = nullptr;
  OperationKind gained = OperationKind::unknown;  // The kind that is held against the baseline's step.

  // Whether a finding of it says what was not checked.
  bool is_gap() const { return coverage != nullptr || (step_change != nullptr && gained == OperationKind::unknown); }
};

// How much of each step a finding is about. There is a time only with costs that were measured.
struct StepWeight {
  double count = 0;
  std::optional<double> bytes = std::nullopt;
  std::optional<double> launch_ns = std::nullopt;
};

struct FindingKind {
  std::string_view name;
  Severity severity = Severity::error;
  bool is_of_kernel = true;  // Or of one line or kind of a step, as against all of it.
  Scope scope = Scope::check;
  bool (*test)(const Examined&);
  bool (*is_certain)(const Examined&) = nullptr;  // Where this is false, an error is only a warning.
  // For a kernel its problem, and else what was not checked. Those of check are a few words.
  std::string (*sentence)(const Examined&);
  std::string_view remedy;
  StepWeight (*weight)(const Examined&) = nullptr;       // Of a step's finding.
  const DeviceCode* (*code)(const Examined&) = nullptr;  // Of a finding on resources: where it is worst.
};

const std::vector<FindingKind>& finding_kinds();

struct Finding {
  const FindingKind* kind;
  Examined subject;
  Severity severity;
  bool fails;

  std::string sentence() const { return kind->sentence(subject); }
};

// In the order of the table.
std::vector<Finding> findings_of(const Examined& subject, bool strict, Scope scope = Scope::check);

}  // namespace kstat
