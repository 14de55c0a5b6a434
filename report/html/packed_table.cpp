#include "html/packed_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/json.hpp"
#include "support/text.hpp"

namespace kstat::html {

PackedTable::PackedTable(std::string_view name, const std::vector<std::string_view>& columns) : name_(name) {
  for (const std::string_view column : columns) columns_.push_back({.name = std::string(column)});
}

void PackedTable::add(const std::vector<render::Value>& row) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    PackedColumn& column = columns_[i];
    const auto* const text = std::get_if<std::string>(&row.at(i).content());
    const auto [entry, is_new] =
        column.indexes.try_emplace(text != nullptr ? render::json_string(printable(*text)) : render::json_value(row[i]),
                                   static_cast<std::uint32_t>(column.indexes.size()));
    column.at.push_back(entry->second);
    column.list_bytes += entry->first.size() + 1;
    column.value_bytes += is_new ? entry->first.size() + 1 : 0;
    column.index_bytes += fmt::format_int(entry->second).size() + 1;
  }
  ++size_;
}

std::size_t PackedTable::bytes() const {
  std::size_t sum = 0;
  for (const PackedColumn& column : columns_) sum += std::min(column.list_bytes, column.indexed_bytes());
  return sum;
}

void PackedTable::PackedColumn::write(std::ostream& out) const {
  std::vector<std::string_view> values(indexes.size());
  for (const auto& [json, index] : indexes) values[index] = json;
  out << render::json_string(name) << ':';
  if (list_bytes <= indexed_bytes()) {
    out << '[';
    for (std::size_t row = 0; row < at.size(); ++row) out << (row != 0 ? "," : "") << values[at[row]];
    out << ']';
    return;
  }
  out << fmt::format(R"({{"values":[{}])", fmt::join(values, ","));
  if (values.size() > 1) out << fmt::format(R"(,"at":[{}])", fmt::join(at, ","));
  out << '}';
}

void PackedTable::write(std::ostream& out) const {
  out << fmt::format(R"({}:{{"size":{},"columns":{{)", render::json_string(name_), size_);
  for (const PackedColumn& column : columns_) {
    out << (&column != &columns_.front() ? ",\n" : "\n");
    column.write(out);
  }
  out << "}}";
}

}  // namespace kstat::html
