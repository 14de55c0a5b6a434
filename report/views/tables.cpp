#include "views/tables.hpp"

#include <fmt/format.h>

#include <set>

#include "render/units.hpp"
#include "store/ids.hpp"

namespace kstat::views {
namespace {

using render::duration;
using render::grouped;
using render::TextTable;
using render::Tone;
using Cells = std::vector<std::string>;

constexpr auto left = TextTable::Align::left;
constexpr auto right = TextTable::Align::right;
constexpr std::size_t deepest_indent = 12;

struct Sum {
  Totals totals;
  Totals cost;

  void add(const KernelRow& row) {
    totals.add(row.totals);
    cost.add({std::nullopt, row.cost_ns});
  }
};

std::string others(std::uint64_t count) { return '[' + render::counted(count, "other") + ']'; }

void add_to(Group& sum, const Group& group) {
  sum.kernels += group.kernels;
  sum.totals.add(group.totals);
  sum.affected.add(group.affected);
}

// `cells` gives a row for a group, or for a sum of them and its name.
template <class G, class MakeCells>
TextTable group_table(TextTable table, const std::vector<G>& groups, std::size_t top, MakeCells cells) {
  Group rest;
  Group all;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    i < top ? table.add(cells(groups[i], &groups[i], "")) : add_to(rest, groups[i]);
    add_to(all, groups[i]);
  }
  if (groups.size() > top) table.add(cells(rest, nullptr, others(groups.size() - top)));
  table.add(cells(all, nullptr, "TOTAL"), Tone::strong);
  return table;
}

Cells sum_cells(const Group& group, std::string name) {
  return {grouped(group.totals.launches), duration(group.totals.total_ns), grouped(group.kernels), std::move(name)};
}

std::string region_name(const RegionGroup& group) {
  if (group.kind == RegionKind::unknown) return "[outside any region]";
  std::string name(2 * std::min(group.depth, deepest_indent), ' ');
  if (group.depth > deepest_indent) name += fmt::format("[depth {}] ", group.depth + 1);
  name += group.name.empty() ? "[no name]" : group.name;
  if (group.kind == RegionKind::section) name += " [section]";
  return group.left_open ? name + " [left open]" : name;
}

}  // namespace

std::string mechanism_text(const Placement& placement) {
  return std::string(word(placement.mechanism)) + (placement.evidence == Evidence::borderline ? "?" : "");
}

std::vector<std::string> distinct_names(const std::vector<const KernelRow*>& shown, const std::vector<KernelRow>& all) {
  std::map<std::pair<std::string_view, std::string_view>, int> namesakes;
  for (const KernelRow* row : shown) namesakes[{row->program, row->name}] = 0;
  for (const KernelRow& row : all) {
    if (const auto found = namesakes.find({row.program, row.name}); found != namesakes.end()) ++found->second;
  }
  std::vector<std::string> names;
  names.reserve(shown.size());
  for (const KernelRow* row : shown) {
    const bool is_ambiguous = namesakes.at({row->program, row->name}) > 1;
    names.push_back(row->name + (is_ambiguous ? " #" + id_text(row->id).substr(0, 6) : ""));
  }
  return names;
}

TextTable text_table(const std::vector<KernelRow>& rows, std::size_t top) {
  std::set<std::string_view> programs;
  std::vector<const KernelRow*> shown;
  for (const KernelRow& row : rows) {
    programs.insert(row.program);
    if (shown.size() < top) shown.push_back(&row);
  }
  const std::vector<std::string> names = distinct_names(shown, rows);

  TextTable table({{"LAUNCHES"},
                   {"TIME", right, true},
                   {"FUNCTOR", right, true},
                   {"CLOSURE"},
                   {"MECHANISM", left},
                   {"HEADROOM", right, true},
                   {"COST"},
                   {"PROGRAM", left},
                   {"KERNEL"}});
  const auto add_sum = [&](const Sum& sum, const std::string& name, Tone tone) {
    table.add({grouped(sum.totals.launches), duration(sum.totals.total_ns), "", "", "", "", duration(sum.cost.total_ns),
               "", name},
              tone);
  };
  Sum rest;
  Sum all;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const KernelRow& row = rows[i];
    all.add(row);
    if (i >= top) {
      rest.add(row);
      continue;
    }
    const Placement& placement = row.placement;
    table.add({grouped(row.totals.launches), duration(row.totals.total_ns),
               grouped(row.site != nullptr ? row.site->functor_size : std::nullopt), grouped(placement.closure_size),
               mechanism_text(placement), render::grouped_signed(placement.headroom), duration(row.cost_ns),
               std::string(programs.size() > 1 ? row.program : ""), names[i]},
              placement.is_affected() ? Tone::warning : Tone::plain);
  }
  if (rows.size() > top) add_sum(rest, others(rows.size() - top), Tone::plain);
  if (all.totals.launches) add_sum(all, "TOTAL", Tone::strong);
  return table;
}

TextTable text_table(const std::vector<SizeGroup>& groups, std::size_t top) {
  return group_table(TextTable({{"LAUNCHES"}, {"TIME"}, {"KERNELS"}, {"FUNCTOR"}}), groups, top,
                     [](const Group& sum, const SizeGroup* group, const std::string& name) {
                       if (group == nullptr) return sum_cells(sum, name);
                       return sum_cells(
                           sum, group->functor_size ? render::counted(*group->functor_size, "byte") : "[unknown]");
                     });
}

TextTable text_table(const std::vector<MechanismGroup>& groups, std::size_t top) {
  return group_table(TextTable({{"LAUNCHES"}, {"TIME"}, {"KERNELS"}, {"MECHANISM"}}), groups, top,
                     [](const Group& sum, const MechanismGroup* group, const std::string& name) {
                       if (group == nullptr) return sum_cells(sum, name);
                       if (group->evidence == Evidence::none) return sum_cells(sum, "[unknown]");
                       return sum_cells(sum, fmt::format("{} ({})", word(group->mechanism), word(group->evidence)));
                     });
}

TextTable text_table(const std::vector<RegionGroup>& groups, std::size_t top) {
  return group_table(TextTable({{"LAUNCHES"}, {"TIME"}, {"AFFECTED"}, {"ENTRIES"}, {"REGION TIME"}, {"REGION"}}),
                     groups, top, [](const Group& sum, const RegionGroup* group, const std::string& name) {
                       const Totals own = group != nullptr ? group->own : Totals{};
                       return Cells{grouped(sum.totals.launches),   duration(sum.totals.total_ns),
                                    grouped(sum.affected.launches), grouped(own.launches),
                                    duration(own.total_ns),         group != nullptr ? region_name(*group) : name};
                     });
}

}  // namespace kstat::views
