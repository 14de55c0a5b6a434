#include "html/kernel_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/columns/kernel_columns.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/usage.hpp"
#include "render/units.hpp"

namespace kstat::html {
namespace {

using render::counted;
using render::Value;

// A page stays under 20 MB. Its scripts, words and sections take the rest.
constexpr std::size_t bytes_for_kernels = 18'500'000;
constexpr std::size_t bytes_for_rows = 17'000'000;
constexpr std::size_t bytes_for_names = 6'000'000;
constexpr std::size_t shortest_cut = 40;
constexpr std::size_t longest_name = 1000;

std::size_t name_width(std::size_t kernels) {
  return std::clamp(bytes_for_names / std::max<std::size_t>(kernels, 1), shortest_cut, longest_name);
}

std::vector<render::Column<KernelRow>> row_columns() {
  std::vector<render::Column<KernelRow>> columns = kernel_columns(&KernelColumn::in_pages);
  columns.push_back({"why_unread", [](const KernelRow& row) {
                       return row.code != nullptr ? Value::unless_empty(why_unread(*row.code)) : Value();
                     }});
  columns.push_back({"only_in", [](const KernelRow& row) { return Value::unless_empty(only_in_text(row)); }});
  columns.push_back({"is_foreign", [](const KernelRow& row) { return Value(is_foreign(row)); }});
  return columns;
}

// The size at which a closure leaves its first mechanism.
Value limit_of(const KernelRow& row, const std::optional<Ladder>& ladder) {
  const bool is_moot = row.placement.rules != nullptr && !row.placement.headroom;
  const std::optional<std::int64_t> most = ladder && !is_moot ? ladder->headroom(0) : std::nullopt;
  return most ? Value(*most + 1) : Value();
}

}  // namespace

NamedRows::NamedRows(const std::vector<KernelRow>& all)
    : rows(all), names(page_names(all, name_width(all.size()))), ladders(all) {}

KernelTables::KernelTables()
    : columns_(row_columns()), kernels_("kernels", render::column_names(columns_, {"name", "group", "limit"})) {}

bool KernelTables::has_room(std::size_t other_bytes) const { return kernels_.bytes() + other_bytes < bytes_for_rows; }

std::uint64_t KernelTables::add(const KernelRow& row, const NamedRows& input, bool shares_line) {
  const PageName& name = input.names.at(static_cast<std::size_t>(&row - input.rows.data()));
  const std::optional<Ladder> ladder = input.ladders.of(row);
  std::vector<Value> values{Value(name.name), Value::unless_empty(name.group), limit_of(row, ladder)};
  for (const auto& column : columns_) values.push_back(column.value(row));
  kernels_.add(values);
  const std::uint64_t line = rows_.empty() ? 0 : rows_.back().second + (shares_line ? 0 : 1);
  rows_.emplace_back(&row, line);
  if (name.is_cut) cut_lines_.insert(line);
  thresholds.add(row, ladder);
  return rows_.size() - 1;
}

std::uint64_t KernelTables::add_all(const std::vector<KernelRow>& rows, std::size_t other_bytes) {
  const NamedRows input(rows);
  std::size_t count = 0;
  for (; count < rows.size() && has_room(other_bytes); ++count) add(rows[count], input);
  return rows.size() - count;
}

void KernelTables::add_details(const std::vector<LintFinding>& findings, std::size_t other_bytes) {
  std::map<const KernelRow*, std::vector<const Finding*>> by_row;
  for (const Finding& finding : findings) by_row[finding.row].push_back(&finding);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::size_t used = std::min(kernels_.bytes() + details_.bytes() + other_bytes, bytes_for_kernels);
    const auto [row, line] = rows_[i];
    if (!details_.add(i, *row, by_row[row], bytes_for_kernels - used)) bare_lines_.insert(line);
  }
}

std::vector<std::string> KernelTables::left_out(std::uint64_t missing) const {
  std::vector<std::string> lines;
  if (missing != 0) {
    lines.push_back(fmt::format("The last {} in no table or plot here. The words above count them all.",
                                counted(missing, "kernel") + (missing == 1 ? " is" : " are")));
  }
  if (!bare_lines_.empty()) {
    lines.push_back(fmt::format(
        "For {} at the end of the table, the labels, types, IDs, members and advice are left out, and a search does "
        "not look in those. kstat explain has them.",
        counted(bare_lines_.size(), "kernel")));
  }
  if (!cut_lines_.empty()) lines.push_back("The middle is cut out of " + counted(cut_lines_.size(), "long name") + '.');
  if (!lines.empty()) lines.insert(lines.begin(), "To stay under 20 MB, this page leaves some things out.");
  return lines;
}

std::vector<const PackedTable*> KernelTables::tables() const {
  std::vector<const PackedTable*> all = details_.tables();
  all.insert(all.end(), {&kernels_, &thresholds.table()});
  return all;
}

}  // namespace kstat::html
