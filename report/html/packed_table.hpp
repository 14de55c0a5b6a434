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
  // What `write` takes for the rows.
  std::size_t bytes() const;

  // As a member of a JSON object. A column is a list of its values, or else `values` and each row's place in them,
  // `at`, which is left out if there is one value.
  void write(std::ostream& out) const;

 private:
  struct Column {
    std::string name;
    std::unordered_map<std::string, std::uint32_t> places = {};  // By a value's JSON.
    std::vector<std::uint32_t> at = {};
    std::size_t list_bytes = 0;
    std::size_t value_bytes = 0;
    std::size_t place_bytes = 0;

    std::size_t shared_bytes() const { return value_bytes + (places.size() > 1 ? place_bytes : 0); }
    void write(std::ostream& out) const;
  };

  std::string name_;
  std::vector<Column> columns_;
  std::uint64_t size_ = 0;
};

}  // namespace kstat::html
