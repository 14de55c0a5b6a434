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
  bool notes_unseen = false;  // For a comparison of two builds.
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
  std::size_t in_baseline = 0;        // Findings that new_findings left out.
  std::size_t mended_errors = 0;      // These two are since new_findings' baseline.
  std::size_t lost_captures = 0;      // Kernels whose members only that shows.
  // Each kernel's gaps that are in the table of blind spots. Null stands for host code.
  std::set<std::pair<const KernelRow*, const GapKind*>> unseen;
  bool strict = false;

  std::size_t count(Severity severity) const;
  bool passes() const;
};

LintResult lint(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options = {});

}  // namespace kstat
