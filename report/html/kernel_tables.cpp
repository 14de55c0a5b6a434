#include "html/kernel_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "html/segments.hpp"
#include "views/advice.hpp"
#include "views/columns.hpp"

namespace kstat::html {
namespace {

using render::Value;

std::vector<std::string_view> names_of(const std::vector<render::Column<KernelRow>>& columns) {
  std::vector<std::string_view> names{"bar", "source"};
  for (const auto& column : columns) names.push_back(column.name);
  return names;
}

Value source_of(const Layout* layout) {
  if (layout == nullptr || layout->file.empty()) return {};
  return Value(layout->line ? fmt::format("{}:{}", layout->file, *layout->line) : layout->file);
}

}  // namespace

KernelTables::KernelTables()
    : columns_(views::kernel_columns(&views::KernelColumn::in_pages)), kernels_(names_of(columns_)) {}

std::uint64_t KernelTables::add(const KernelRow& row, const Profile& profile) {
  const Layout* const layout = profile.layout_of(*row.kernel);
  std::vector<Value> values{Value(add_bar(row, layout)), source_of(layout)};
  for (const auto& column : columns_) values.push_back(column.value(row));
  if (!row.never_ran()) add_advice(row, layout);
  if (const RuleSet* rules = row.placement.rules; rules != nullptr && row.placement.closure_size) {
    add_thresholds(rules->no_hint, "");
    add_thresholds(rules->ladder(row.site->hint), fmt::format("{} hint", word(row.site->hint)));
  }
  kernels_.add(std::move(values));
  return kernels_.size() - 1;
}

void KernelTables::add_thresholds(Ladder ladder, const std::string& name) {
  for (const std::uint64_t limit : {ladder.argument_below, ladder.constant_below}) {
    const bool divides = limit != 0 && ladder.headroom(0) && ladder.mechanism(limit - 1) != ladder.mechanism(limit);
    if (!divides || !limits_.insert(limit).second) continue;
    thresholds_.add({Value(limit), Value::unless_empty(word(ladder.mechanism(limit))), Value::unless_empty(name)});
  }
}

std::vector<render::NamedTable> KernelTables::tables() const {
  return {{"kernels", kernels_}, {"segments", segments_}, {"advice", advice_}, {"thresholds", thresholds_}};
}

std::optional<std::uint64_t> KernelTables::add_bar(const KernelRow& row, const Layout* layout) {
  if (layout == nullptr || !row.site->functor_size) return std::nullopt;
  const auto [entry, is_new] = bars_.try_emplace({*row.site->functor_size, layout->members}, bars_.size());
  if (!is_new) return entry->second;
  for (const Segment& segment : segments(*layout, *row.site->functor_size)) {
    segments_.add({Value(entry->second), Value::unless_empty(word(segment.kind)), Value::unless_empty(segment.name),
                   Value::unless_empty(segment.type), Value(segment.offset), Value(segment.size)});
  }
  return entry->second;
}

void KernelTables::add_advice(const KernelRow& row, const Layout* layout) {
  for (const Advice& advice : advise(row, layout)) {
    const std::vector<std::string> lines = views::advice_lines(row, {advice});
    std::string outcome;  // The lines below the action.
    for (std::size_t i = 1; i < lines.size(); ++i) outcome.append(i > 1 ? " " : "").append(trimmed(lines[i]));
    advice_.add({Value(std::uint64_t{kernels_.size()}), Value(views::advice_action(row, advice)), Value(outcome),
                 Value::unless_empty(advice.result ? views::advice_caution : "")});
  }
}

}  // namespace kstat::html
