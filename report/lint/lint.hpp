// Finds what would fault on a GPU, or is near a hard limit there.
#pragma once

#include <deque>
#include <memory>

#include "model/findings/finding.hpp"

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
  std::vector<std::string> unread_folders = {};
};

// It points into the rows.
struct LintResult {
  std::vector<Finding> findings;  // The errors first.
  std::vector<Finding> gaps;      // What was not checked.
  std::size_t checked = 0;        // Kernels whose members were all looked at.
  std::size_t excepted = 0;       // Findings.
  std::size_t in_baseline = 0;
  std::deque<Suspect> suspects;  // The findings point into these two.
  std::unique_ptr<Coverage> coverage;

  std::size_t count(Severity severity) const;
  bool passes() const;
  // The findings, and then the gaps that are warnings.
  std::vector<Finding> listed() const;
};

// Whether it is of a member that the device code never reads.
bool is_harmless(const Finding& finding);

LintResult lint(const Profile& profile, const std::vector<KernelRow>& rows, const LintOptions& options = {});

// Leaves those that `before` lacks, or has only as warnings or as harmless. A doubtful match excuses none.
void keep_new_findings(LintResult& result, const LintResult& before, const std::vector<KernelChange>& changes);

}  // namespace kstat
