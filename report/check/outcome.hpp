// A check's result in words, in the order in which every format gives them.
#pragma once

#include "check/check.hpp"
#include "render/page.hpp"

namespace kstat {

struct Outcome {
  std::string verdict;
  render::Tone tone = render::Tone::plain;
  // Each fault once, however many kernels come from its line. The gaps that fail are among them.
  std::vector<CheckFinding> faults;
  std::vector<std::string> remarks;
  Gaps gaps;  // Those that do not fail.
  // Why the user might want a new baseline, as "If this is intended". Empty if there is no reason.
  std::string reason_to_accept;
};

// With `has_all_gaps`, the remarks have the input's notes too.
Outcome outcome_of(const Side& side, const Criteria& criteria, const CheckResult& result, bool has_all_gaps);

// Each shows the first `top` faults. A terminal gets a footer after that, and a comment ends with `gaps` and `next`.
void write_outcome(std::ostream& out, const Outcome& outcome, std::size_t top, const render::Terminal& terminal);
void write_comment(std::ostream& out, const Outcome& outcome, std::size_t top, const std::vector<std::string>& gaps,
                   const std::string& next);

// Its message, with the line of a budget that it comes from.
std::string fault_text(const CheckFinding& fault);

}  // namespace kstat
