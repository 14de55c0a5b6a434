// The sizes at which each program's kernels change their mechanism, which a page's plots draw as lines.
#pragma once

#include <set>

#include "html/packed_table.hpp"
#include "model/rows/rows.hpp"

namespace kstat::html {

class ThresholdLines {
 public:
  // Those that the kernel meets; `ladder` is what KnownLadders gives for it. `rules` names them, unless they are those
  // that the page's kernels are shown under.
  void add(const KernelRow& row, const std::optional<Ladder>& ladder, const std::string& rules = {});

  const PackedTable& table() const { return table_; }

 private:
  void add(std::string_view program, Ladder ladder, const std::string& name);

  PackedTable table_{"thresholds", {"program", "bytes", "mechanism", "rules"}};
  std::set<std::pair<std::string_view, std::uint64_t>> limits_;
};

}  // namespace kstat::html
