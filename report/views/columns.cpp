#include "views/columns.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include <algorithm>
#include <ctime>

#include "store/ids.hpp"

namespace kstat::views {
namespace {

using render::Value;
using Row = const KernelRow&;

template <class Enum>
Value word_value(Enum value) {
  return Value::unless_empty(word(value));
}

// A kernel with no static info reads as a site of which nothing is known.
const Site& site(Row row) {
  static const Site nothing_known;
  return row.site != nullptr ? *row.site : nothing_known;
}

template <std::uint32_t Trait>
Value trait(Row row) {
  return Value(site(row).has_trait(Trait));
}

// PR #6844's callback does not tell one site from another of the same size.
Value site_id_value(Row row) {
  return row.site != nullptr && row.site->source != Source::functor_size ? Value(id_text(*row.kernel->site)) : Value();
}

Value launch_bounds(Row row) {
  const Site& facts = site(row);
  return facts.max_threads && facts.min_blocks ? Value(fmt::format("{},{}", *facts.max_threads, *facts.min_blocks))
                                               : Value();
}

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

std::vector<Column<KernelRow>> kernel_columns() {
  return {
      {"program", [](Row row) { return Value::unless_empty(row.program); }},
      {"kernel_id", [](Row row) { return Value(id_text(row.id)); }},
      {"site_id", site_id_value},
      {"label", [](Row row) { return Value(row.kernel->label); }},
      {"pattern", [](Row row) { return word_value(row.kernel->pattern); }},
      {"policy", [](Row row) { return word_value(site(row).policy); }},
      {"exec_space", [](Row row) { return Value::unless_empty(row.kernel->exec_space); }},
      {"work_tag", [](Row row) { return Value::unless_empty(site(row).work_tag); }},
      {"hint", [](Row row) { return word_value(site(row).hint); }},
      {"launch_bounds", launch_bounds},
      {"functor_type", [](Row row) { return Value::unless_empty(site(row).functor_type); }},
      {"functor_size", [](Row row) { return Value(site(row).functor_size); }},
      {"functor_align", [](Row row) { return Value(site(row).functor_align); }},
      {"trivially_copyable", trait<KSTAT_TRAIT_TRIVIALLY_COPYABLE>},
      {"trivially_destructible", trait<KSTAT_TRAIT_TRIVIALLY_DESTRUCTIBLE>},
      {"standard_layout", trait<KSTAT_TRAIT_STANDARD_LAYOUT>},
      {"is_empty", trait<KSTAT_TRAIT_EMPTY>},
      {"is_lambda", trait<KSTAT_TRAIT_LAMBDA>},
      {"closure_size", [](Row row) { return Value(row.placement.closure_size); }},
      {"rules", [](Row row) { return row.placement.rules != nullptr ? Value(row.placement.rules->name) : Value(); }},
      {"mechanism", [](Row row) { return word_value(row.placement.mechanism); }},
      {"evidence", [](Row row) { return word_value(row.placement.evidence); }},
      {"launches", [](Row row) { return Value(row.totals.launches); }},
      {"total_ns", [](Row row) { return Value(row.totals.total_ns); }},
      {"fenced", [](Row row) { return Value(row.fenced); }},
      {"headroom", [](Row row) { return Value(row.placement.headroom); }},
      {"name", [](Row row) { return Value(row.name); }},
      {"launch_ns", [](Row row) { return Value(row.launch_ns); }},
      {"cost_ns", [](Row row) { return Value(row.cost_ns); }},
  };
}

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
  return with_totals<RegionGroup>(
      {{"region", [](G group) { return group.kind != RegionKind::unknown ? Value(group.path()) : Value(); }},
       {"kind", [](G group) { return word_value(group.kind); }},
       {"entries", [](G group) { return Value(group.own.launches); }},
       {"region_ns", [](G group) { return Value(group.own.total_ns); }},
       {"left_open", [](G group) { return group.kind != RegionKind::unknown ? Value(group.left_open) : Value(); }}});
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
    const std::optional<std::uint64_t> size = site(row).functor_size;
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

}  // namespace kstat::views
