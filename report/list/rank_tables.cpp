#include "list/rank_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "list/tables.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/row_names.hpp"
#include "profile/ids.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::duration;
using render::grouped;
using render::TextTable;
using render::Value;
using G = const RankGroup&;

constexpr const char* total_name = "TOTAL";

std::uint64_t rounded(double number) { return static_cast<std::uint64_t>(std::round(number)); }

std::string rank_mean_text(double mean) {
  if (mean >= 100 || mean == std::floor(mean)) return grouped(rounded(mean));
  return mean < 0.05 ? "<0.1" : fmt::format("{:.1f}", mean);
}

std::vector<std::string> cells(G group, bool shows_program, std::string name) {
  const Spread& launches = group.launches;
  const std::optional<Spread>& time = group.time;
  const std::optional<double> imbalance = time ? time->imbalance() : std::nullopt;
  return {group.ranks_launching == group.ranks ? grouped(group.ranks)
                                               : grouped(group.ranks_launching) + '/' + grouped(group.ranks),
          grouped(launches.least),
          rank_mean_text(launches.mean),
          grouped(launches.most),
          time ? duration(time->least) : "",
          time ? duration(rounded(time->mean)) : "",
          time ? duration(time->most) : "",
          imbalance ? grouped(rounded(100 * *imbalance)) + '%' : "",
          group.slowest_rank ? std::to_string(*group.slowest_rank) : "",
          std::string(shows_program ? group.program : ""),
          std::move(name)};
}

}  // namespace

TextTable text_table(const std::vector<RankGroup>& groups, std::size_t top, bool folds_kokkos) {
  TextTable table({{"RANKS"},
                   {"LAUNCHES MIN"},
                   {"MEAN"},
                   {"MAX"},
                   {"TIME MIN"},
                   {"MEAN"},
                   {"MAX"},
                   {"IMBALANCE"},
                   {"SLOWEST"},
                   {"PROGRAM", left},
                   {"KERNEL"}});
  const auto kernels = std::find_if(groups.begin(), groups.end(), [](G group) { return group.row != nullptr; });
  const bool shows_program = kernels - groups.begin() > 1;
  std::map<std::pair<std::string_view, std::string_view>, int> namesakes;
  for (auto group = kernels; group != groups.end(); ++group) ++namesakes[{group->program, group->row->name}];

  std::uint64_t listed = 0;
  std::uint64_t folded = 0;
  for (auto group = kernels; group != groups.end(); ++group) {
    const KernelRow& row = *group->row;
    const bool is_folded = folds_kokkos && row.is_kokkos_own();
    if (++(is_folded ? folded : listed) > top || is_folded) continue;
    const bool is_ambiguous = namesakes.at({row.program, row.name}) > 1;
    table.add(cells(*group, shows_program, row.name + (is_ambiguous ? " #" + id_text(row.id).substr(0, 6) : "")),
              row.placement.is_affected() ? render::Tone::warning : render::Tone::plain);
  }
  if (listed > top) table.add_line(render::others_row(listed - top));
  if (folded != 0) table.add_line(folded_name(folded));
  for (auto total = groups.begin(); total != kernels; ++total) {
    table.add(cells(*total, shows_program, total_name), render::Tone::strong);
  }
  return table;
}

std::vector<render::Column<RankGroup>> rank_columns() {
  return {
      {"program", [](G group) { return Value::unless_empty(group.program); }},
      {"kernel_id", [](G group) { return group.row != nullptr ? Value(id_text(group.row->id)) : Value(); }},
      {"label", [](G group) { return group.row != nullptr ? Value(group.row->kernel->label) : Value(); }},
      {"ranks", [](G group) { return Value(group.ranks); }},
      {"ranks_launching", [](G group) { return Value(group.ranks_launching); }},
      {"min_launches", [](G group) { return Value(group.launches.least); }},
      {"mean_launches", [](G group) { return Value(group.launches.mean); }},
      {"max_launches", [](G group) { return Value(group.launches.most); }},
      {"launch_imbalance", [](G group) { return Value(group.launches.imbalance()); }},
      {"min_ns", [](G group) { return group.time ? Value(group.time->least) : Value(); }},
      {"mean_ns", [](G group) { return group.time ? Value(group.time->mean) : Value(); }},
      {"max_ns", [](G group) { return group.time ? Value(group.time->most) : Value(); }},
      {"time_imbalance", [](G group) { return group.time ? Value(group.time->imbalance()) : Value(); }},
      {"slowest_rank", [](G group) { return Value(group.slowest_rank); }},
      {"name", [](G group) { return Value(group.row != nullptr ? group.row->name : std::string(total_name)); }},
  };
}

}  // namespace kstat
