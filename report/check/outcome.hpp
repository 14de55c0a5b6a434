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
  std::vector<std::string> gaps;
  std::string next;  // It may be empty.
};

// With `has_all_gaps`, each gap has its causes and its remedy, and not only the gravest.
Outcome outcome_of(const Side& side, const Criteria& criteria, const CheckResult& result, bool has_all_gaps);

// Each shows the first `top` faults.
void write_outcome(std::ostream& out, const Outcome& outcome, std::size_t top, const render::Terminal& terminal);
void write_comment(std::ostream& out, const Outcome& outcome, std::size_t top);

// Its message, with the line of a budget that it comes from.
std::string fault_text(const CheckFinding& fault);

}  // namespace kstat
