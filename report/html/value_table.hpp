#pragma once

#include "render/table.hpp"

namespace kstat::html {

// A table that holds its values.
class ValueTable final : public render::Table {
 public:
  explicit ValueTable(std::vector<std::string_view> names) : names_(std::move(names)) {}

  // One value for each name.
  void add(std::vector<render::Value> row) { rows_.push_back(std::move(row)); }

  std::vector<std::string_view> names() const override { return names_; }
  std::size_t size() const override { return rows_.size(); }
  render::Value at(std::size_t row, std::size_t column) const override { return rows_.at(row).at(column); }

 private:
  std::vector<std::string_view> names_;
  std::vector<std::vector<render::Value>> rows_;
};

}  // namespace kstat::html
