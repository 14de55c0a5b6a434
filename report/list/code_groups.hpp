// The bytes of kernels' machine code, summed by template, compiled file or architecture.
#pragma once

#include <set>

#include "list/groups.hpp"

namespace kstat {

// One device function's machine code for one architecture, in one compiled file.
struct CodeCopy {
  const KernelRow* row;
  const DeviceCode* code;
  const CodeShare* share;
};

// For the architecture that the user named, or else for all. Rows that share a site share its copies.
std::vector<CodeCopy> code_copies(const Profile& profile, const std::vector<KernelRow>& rows);

// Empty if there is no copy.
std::optional<std::uint64_t> bytes_of(const std::vector<CodeCopy>& copies);

// Copies and bytes add up over groups. Kernels do only over templates, since a kernel has several files and
// architectures.
struct CodeSum {
  std::set<Id> sites;
  std::uint64_t copies = 0;
  std::uint64_t bytes = 0;
  std::uint64_t repeated_bytes = 0;  // What one file for each kernel would save. A kernel's files share it evenly.

  void add(const CodeCopy& copy);
  void add(const CodeSum& other);
};

struct CodeGroup : CodeSum {
  std::string name;  // Empty if it is not known.
  // Only of a template.
  std::string bare_name;  // Without the line or number of a lambda, which an edit may change.
  Id template_id = 0;
  const KernelRow* first = nullptr;
};

// The largest first. `by` is one for which `groups_code` holds.
std::vector<CodeGroup> code_groups(const std::vector<CodeCopy>& copies, Grouping by);

CodeSum sum_of(const std::vector<CodeGroup>& groups);

// Whether it is enough of the whole to be worth advice.
bool is_large_part(std::uint64_t bytes, std::uint64_t whole);

}  // namespace kstat
