// The sizes at which a mechanism changes, which a page's plots draw as lines.
#pragma once

#include <set>

#include "classify/rules.hpp"
#include "html/packed_table.hpp"

namespace kstat::html {

class Thresholds {
 public:
  // The limits of one more ladder. Those that are new get this name beside them.
  void add(Ladder ladder, const std::string& name);

  const PackedTable& table() const { return table_; }

 private:
  PackedTable table_{"thresholds", {"bytes", "mechanism", "rules"}};
  std::set<std::uint64_t> limits_;
};

}  // namespace kstat::html
