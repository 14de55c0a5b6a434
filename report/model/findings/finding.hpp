// A finding is something wrong that kstat saw. check, lint and steps each have a table of rules that make them.
#pragma once

#include <string>
#include <vector>

#include "model/rows/rows.hpp"
#include "render/table.hpp"

namespace kstat {

struct Finding {
  std::string_view rule = {};
  Severity severity = Severity::error;
  bool fails = false;
  std::string message = {};
  std::string_view remedy = {};
  const KernelRow* row = nullptr;  // Null if it is about no one kernel.
  bool is_gap = false;             // It stands for a gap in a list of findings.
  SourceLine source = {};          // Empty if only its kernel's line is known.
  std::string_view title = {};     // Its rule in a few plain words, as "Uses more stack". A gap has none.
};

// `Kind` is Finding, or a type that adds to it.
template <class Kind = Finding>
std::vector<Kind> as_findings(const Gaps& gaps, bool strict) {
  std::vector<Kind> findings;
  findings.reserve(gaps.all().size());
  for (const Gap& gap : gaps.all()) {
    static_cast<Finding&>(findings.emplace_back()) = {.rule = gap.kind->name,
                                                      .severity = gap.kind->severity,
                                                      .fails = fails_at(gap.kind->severity, strict),
                                                      .message = gap.text(),
                                                      .remedy = gap.kind->remedy,
                                                      .is_gap = true};
  }
  return findings;
}

// Its own line, or its kernel's. With no line there is no file.
SourceLine source_of(const Finding& finding);

// As "tank.cpp:7", or empty.
std::string source_text(const SourceLine& source);
std::string source_text(const Finding& finding);

// A finding as lint and steps write it for programs.
struct MemberFinding : Finding {
  std::string name = {};  // Of its kernel, or of its line of a step.
  std::optional<std::string> member = std::nullopt;
  std::optional<std::string> type = std::nullopt;
  std::optional<std::string> function = std::nullopt;  // Of a finding in host code, where it stands for a label.
};

// Users' programs read these, so a column is only ever added, and at the end.
std::vector<render::Column<MemberFinding>> member_finding_columns();

}  // namespace kstat
