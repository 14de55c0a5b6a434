// How the size of the machine code changed between two builds.
#pragma once

#include "list/code_groups.hpp"
#include "render/table.hpp"
#include "render/text_table.hpp"

namespace kstat {

// One template, compiled file or architecture. A side that lacks it has no sum.
struct SizeChange {
  std::string name;
  std::optional<CodeSum> before = std::nullopt;
  std::optional<CodeSum> after = std::nullopt;

  std::int64_t growth() const;
  // `new`, `gone`, `grown`, `shrunk` or `same`.
  std::string_view change() const;
};

// The largest change first. Groups are matched by name, so the lambdas of one function are one group.
std::vector<SizeChange> size_changes(const std::vector<CodeCopy>& before, const std::vector<CodeCopy>& after,
                                     Grouping by);

// One line for the total, or none unless both are known.
std::vector<std::string> total_size_lines(const std::vector<CodeCopy>& before, const std::vector<CodeCopy>& after);

// The first `top`, then the others in one row, and the total.
render::TextTable size_change_table(const std::vector<SizeChange>& changes, Grouping by, std::size_t top);

// Users' programs read these, so a column is only ever added, and at the end.
std::vector<render::Column<SizeChange>> size_change_columns(Grouping by);

// A lock has the size of each kernel's code, and not how many files have a copy.
void count_each_kernel_once(Profile& profile);

}  // namespace kstat
