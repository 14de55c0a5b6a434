// Finds what would fault on a GPU, or is near a hard limit there.
#pragma once

#include "model/findings/finding.hpp"
#include "model/match/changes.hpp"

namespace kstat {

// A line of a file of exceptions. Its three texts are a budget's patterns.
struct Exception {
  std::string place;  // As "exceptions.csv:3".
  std::string kernel;
  std::string rule;
  std::string member;
};

struct LintOptions {
  std::vector<Exception> exceptions = {};
  bool gpu_reads_host_memory = false;
  bool strict = false;
};

struct LintFinding : MemberFinding {
  bool is_harmless = false;  // The device code never reads its member.
};

// It points into the rows.
struct LintResult {
  std::vector<LintFinding> findings;  // The errors first.
  Gaps gaps;                          // Lint's own, without the input's.
  std::size_t checked = 0;            // Kernels whose members were all looked at.
  std::size_t excepted = 0;           // Findings that an exception silenced.
  std::size_t in_baseline = 0;        // Findings that keep_new_findings took out.
  bool strict = false;

  std::size_t count(Severity severity) const;
  bool passes() const;
};

LintResult lint(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options = {});

// Leaves those that `before` lacks, or has only as warnings or as harmless. A doubtful match excuses none.
void keep_new_findings(LintResult& result, const LintResult& before, const std::vector<KernelChange>& changes);

}  // namespace kstat
