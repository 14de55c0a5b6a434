// A table as a page holds it: by columns, with a value that recurs written once. dom.js unpacks it.
#pragma once

#include <ostream>
#include <unordered_map>

#include "render/table.hpp"

namespace kstat::html {

class PackedTable {
 public:
  PackedTable(std::string_view name, const std::vector<std::string_view>& columns);

  // One value for each column. A text is made printable, since a browser too acts on the characters that reorder text.
  void add(const std::vector<render::Value>& row);

  std::uint64_t size() const { return size_; }
  // About how many bytes `write` will write.
  std::size_t bytes() const;

  // As a member of a JSON object. A column is a list of its values, or, if that is shorter, an object: `values` has
  // each distinct value, and `at` has each row's index into them. With only one value, `at` is left out.
  void write(std::ostream& out) const;

 private:
  struct PackedColumn {
    std::string name;
    std::unordered_map<std::string, std::uint32_t> indexes = {};  // Of each distinct value, by its JSON.
    std::vector<std::uint32_t> at = {};
    std::size_t list_bytes = 0;   // As a plain list.
    std::size_t value_bytes = 0;  // Of `values`.
    std::size_t index_bytes = 0;  // Of `at`.

    std::size_t indexed_bytes() const { return value_bytes + (indexes.size() > 1 ? index_bytes : 0); }
    void write(std::ostream& out) const;
  };

  std::string name_;
  std::vector<PackedColumn> columns_;
  std::uint64_t size_ = 0;
};

}  // namespace kstat::html
