// What every page knows of its kernels: their facts, members and advice, and the thresholds that they meet.
#pragma once

#include <set>

#include "html/value_table.hpp"
#include "kernels/rows.hpp"
#include "render/json.hpp"

namespace kstat::html {

// The other tables refer to a kernel by its index.
class KernelTables {
 public:
  KernelTables();

  // Returns the kernel's index.
  std::uint64_t add(const KernelRow& row, const Profile& profile);
  // Draws the limits of one more ladder, with this name beside them.
  void add_thresholds(Ladder ladder, const std::string& name);

  std::vector<render::NamedTable> tables() const;

 private:
  std::optional<std::uint64_t> add_bar(const KernelRow& row, const Layout* layout);
  void add_advice(const KernelRow& row, const Layout* layout);

  std::vector<render::Column<KernelRow>> columns_;
  ValueTable kernels_;
  ValueTable segments_{{"bar", "kind", "name", "type", "offset", "size"}};
  ValueTable advice_{{"kernel", "action", "outcome", "caution"}};
  ValueTable thresholds_{{"bytes", "mechanism", "rules"}};
  // One functor often serves many kernels, under many labels and work tags. They share a bar.
  std::map<std::pair<std::uint64_t, std::vector<Member>>, std::uint64_t> bars_;
  std::set<std::uint64_t> limits_;
};

}  // namespace kstat::html
