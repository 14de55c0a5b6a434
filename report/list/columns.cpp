#include "list/columns.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include <algorithm>
#include <ctime>

#include "model/columns/cells.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

using render::Value;

Value iso_time(std::optional<std::uint64_t> nanoseconds) {
  const auto seconds = static_cast<std::time_t>(nanoseconds.value_or(0) / 1'000'000'000);
  std::tm time{};
  std::array<char, 32> text{};
  if (!nanoseconds || gmtime_r(&seconds, &time) == nullptr) return {};
  return Value(std::string(text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &time)));
}

template <class G>
std::vector<Column<G>> with_totals(std::vector<Column<G>> columns) {
  columns.insert(columns.end(), {{"kernels", [](const G& group) { return Value(group.kernels); }},
                                 {"launches", [](const G& group) { return Value(group.totals.launches); }},
                                 {"total_ns", [](const G& group) { return Value(group.totals.total_ns); }},
                                 {"affected_launches", [](const G& group) { return Value(group.affected.launches); }}});
  return columns;
}

}  // namespace

std::vector<Column<SizeGroup>> size_columns() {
  return with_totals<SizeGroup>({{"functor_size", [](const SizeGroup& group) { return Value(group.functor_size); }}});
}

std::vector<Column<MechanismGroup>> mechanism_columns() {
  using G = const MechanismGroup&;
  return with_totals<MechanismGroup>({{"mechanism", [](G group) { return word_value(group.mechanism); }},
                                      {"evidence", [](G group) { return word_value(group.evidence); }}});
}

std::vector<Column<RegionGroup>> region_columns() {
  using G = const RegionGroup&;
  std::vector<Column<RegionGroup>> columns = with_totals<RegionGroup>(
      {{"region", [](G group) { return group.kind != RegionKind::unknown ? Value(group.path()) : Value(); }},
       {"kind", [](G group) { return word_value(group.kind); }},
       {"entries", [](G group) { return Value(group.own.launches); }},
       {"region_ns", [](G group) { return Value(group.own.total_ns); }},
       {"left_open", [](G group) { return group.kind != RegionKind::unknown ? Value(group.left_open) : Value(); }}});
  columns.insert(columns.end(),
                 {{"inclusive_launches", [](G group) { return Value(group.inclusive.launches); }},
                  {"inclusive_ns", [](G group) { return Value(group.inclusive.total_ns); }},
                  {"inclusive_fences", [](G group) { return Value(group.count_of(OperationKind::fence)); }},
                  {"inclusive_copies", [](G group) { return Value(group.count_of(OperationKind::copy)); }},
                  {"inclusive_allocations", [](G group) { return Value(group.count_of(OperationKind::allocation)); }}});
  return columns;
}

std::vector<RunRow> run_rows(const Profile& profile) {
  std::vector<RunRow> rows;
  rows.reserve(profile.runs.size());
  for (const auto& entry : profile.runs) rows.push_back(&entry);
  std::stable_sort(rows.begin(), rows.end(),
                   [](RunRow a, RunRow b) { return a->second.start_ns < b->second.start_ns; });
  return rows;
}

std::vector<Column<RunRow>> run_columns() {
  using R = const RunRow&;
  return {
      {"run_id", [](R row) { return Value(id_text(row->first)); }},
      {"program", [](R row) { return Value::unless_empty(row->second.program); }},
      {"path", [](R row) { return Value::unless_empty(row->second.executable.path); }},
      {"build_id", [](R row) { return Value::unless_empty(row->second.executable.build_id); }},
      {"host", [](R row) { return Value::unless_empty(row->second.host); }},
      {"pid", [](R row) { return Value(row->second.pid); }},
      {"rank", [](R row) { return Value(row->second.rank); }},
      {"start_time", [](R row) { return iso_time(row->second.start_ns); }},
      {"duration_ns", [](R row) { return Value(row->second.duration_ns); }},
      {"kokkos_version",
       [](R row) { return row->second.kokkos_version ? Value(version_text(*row->second.kokkos_version)) : Value(); }},
      {"mode", [](R row) { return Value::unless_empty(row->second.mode); }},
      {"fenced", [](R row) { return Value(row->second.fenced); }},
      {"ending", [](R row) { return word_value(row->second.ending); }},
      {"complete", [](R row) { return Value(row->second.ending != Ending::running); }},
  };
}

std::vector<FunctorSizeRow> functor_size_rows(const std::vector<KernelRow>& rows) {
  std::vector<FunctorSizeRow> result;
  std::map<std::pair<std::uint64_t, std::string_view>, std::size_t> index;
  for (const KernelRow& row : rows) {
    const std::optional<std::uint64_t> size = row.site != nullptr ? row.site->functor_size : std::nullopt;
    if (!size) continue;
    const bool has_label = row.kernel->label && !row.kernel->label->empty();
    const std::string_view name = has_label ? *row.kernel->label : row.site->functor_type;
    const auto [entry, is_new] = index.try_emplace({*size, name}, result.size());
    if (is_new) result.push_back({*size, name, {}});
    result[entry->second].totals.add(row.totals);
  }
  return result;
}

std::vector<Column<FunctorSizeRow>> functor_size_columns() {
  using R = const FunctorSizeRow&;
  return {{"size", [](R row) { return Value(row.size); }},
          {"count", [](R row) { return Value(row.totals.launches); }},
          {"name", [](R row) { return Value::unless_empty(row.name); }}};
}

}  // namespace kstat
