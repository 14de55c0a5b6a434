// What a page holds of its kernels, within a limit on its size. Rows come first, and details take the room that is
// left.
#pragma once

#include "html/kernel_details.hpp"
#include "html/page_names.hpp"
#include "html/thresholds.hpp"
#include "lint/lint.hpp"
#include "model/rows/known_ladders.hpp"

namespace kstat::html {

// The rows of one input, with what can only be told from all of them.
struct NamedRows {
  explicit NamedRows(const std::vector<KernelRow>& all);

  const std::vector<KernelRow>& rows;
  std::vector<PageName> names;
  KnownLadders ladders;
};

// The other tables refer to a kernel by its index.
class KernelTables {
 public:
  KernelTables();

  // Whether another kernel, or a diff's pair, fits beside the page's own table of `other_bytes`.
  bool has_room(std::size_t other_bytes = 0) const;
  // Returns the kernel's index. `row` is one of `input`'s. The second of a diff's pair shares the first one's line.
  std::uint64_t add(const KernelRow& row, const NamedRows& input, bool shares_line = false);
  // Returns how many had no room.
  std::uint64_t add_all(const std::vector<KernelRow>& rows, std::size_t other_bytes = 0);
  // For as many kernels as fit, in the order in which they were added.
  void add_details(const std::vector<LintFinding>& findings, std::size_t other_bytes = 0);

  // What the limit cost. `missing` kernels or pairs had no room.
  std::vector<std::string> left_out(std::uint64_t missing) const;
  std::vector<const PackedTable*> tables() const;

  ThresholdLines thresholds;

 private:
  std::vector<render::Column<KernelRow>> columns_;
  PackedTable kernels_;
  KernelDetails details_;
  std::vector<std::pair<const KernelRow*, std::uint64_t>> rows_;  // Each with its line in the page's table.
  std::set<std::uint64_t> cut_lines_;
  std::set<std::uint64_t> bare_lines_;
};

}  // namespace kstat::html
