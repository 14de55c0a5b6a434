#include "list/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/columns/row_names.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/templates.hpp"
#include "render/page.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::duration;
using render::grouped;
using render::TextTable;
using render::Tone;
using Cells = std::vector<std::string>;

constexpr std::size_t deepest_indent = 12;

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
    if (i < top) {
      table.add(cells(groups[i], &groups[i], ""));
    } else {
      add_to(rest, groups[i]);
    }
    add_to(all, groups[i]);
  }
  if (groups.size() > top) table.add(cells(rest, nullptr, render::others_row(groups.size() - top)));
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

bool is_worth_its_width(const KernelColumn& column, const std::vector<const KernelRow*>& shown, Order order) {
  if (column.order == order || (column.matters == nullptr && !column.order)) return true;
  return column.matters != nullptr &&
         std::any_of(shown.begin(), shown.end(), [&](const KernelRow* row) { return column.matters(*row); });
}

// Which of the rows to show: the first `top`, except that each template gets one before any gets a second.
std::vector<bool> spread_over_templates(const std::vector<const KernelRow*>& rows, std::size_t top) {
  constexpr std::size_t most_parsed_names = 5000;
  std::vector<bool> is_shown(rows.size());
  std::set<Id> templates;
  for (std::size_t i = 0; i < std::min(rows.size(), most_parsed_names) && templates.size() < top; ++i)
    is_shown[i] = templates.insert(template_of(*rows[i]).id).second;
  for (std::size_t i = 0, count = templates.size(); i < rows.size() && count < top; ++i) {
    count += is_shown[i] ? 0U : 1U;
    is_shown[i] = true;
  }
  return is_shown;
}

struct KernelSplit {
  std::vector<const KernelRow*> shown;
  RowSum rest;
  RowSum folded;  // Kokkos's own.
  RowSum all;
  bool skips_rows = false;  // One of the rest comes before one that is shown.
};

KernelSplit split_kernels(const std::vector<KernelRow>& rows, const KernelTableChoice& choice) {
  KernelSplit split;
  std::vector<const KernelRow*> listed;
  for (const KernelRow& row : rows) {
    split.all.add(row);
    if (choice.folds_kokkos && row.is_kokkos_own()) {
      split.folded.add(row);
    } else {
      listed.push_back(&row);
    }
  }
  const bool spreads = choice.may_skip_instantiations && !split.all.totals.launches && listed.size() > choice.top;
  const std::vector<bool> is_shown = spreads ? spread_over_templates(listed, choice.top) : std::vector<bool>();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (spreads ? is_shown[i] : i < choice.top) {
      split.shown.push_back(listed[i]);
      split.skips_rows = split.rest.kernels != 0;
    } else {
      split.rest.add(*listed[i]);
    }
  }
  return split;
}

}  // namespace

TextTable text_table(const std::vector<KernelRow>& rows, const KernelTableChoice& choice) {
  std::set<std::string_view> programs;
  for (const KernelRow& row : rows) programs.insert(row.program);
  const KernelSplit split = split_kernels(rows, choice);
  const std::vector<const KernelRow*>& shown = split.shown;
  const bool are_foreign = are_all_foreign(rows);
  std::vector<const KernelColumn*> columns;
  for (const KernelColumn& column : kernel_column_table()) {
    const bool applies =
        !(are_foreign && column.foreign_title == "") && (column.name != "program" || programs.size() > 1);
    if (column.place != 0 && applies && is_worth_its_width(column, shown, choice.order)) columns.push_back(&column);
  }
  std::sort(columns.begin(), columns.end(),
            [](const KernelColumn* a, const KernelColumn* b) { return a->place < b->place; });
  std::vector<TextTable::Heading> headings;
  headings.reserve(columns.size() + 1);
  for (const KernelColumn* column : columns) {
    headings.push_back(column->heading);
    if (are_foreign && column->foreign_title) headings.back().title = *column->foreign_title;
  }
  headings.push_back({"KERNEL"});

  TextTable table(headings);
  const auto add = [&](auto text_of, const std::string& name, Tone tone) {
    Cells cells;
    for (const KernelColumn* column : columns) cells.push_back(text_of(*column));
    cells.push_back(name);
    table.add(std::move(cells), tone);
  };
  const auto add_sum = [&](const RowSum& sum, const std::string& name, Tone tone) {
    add([&](const KernelColumn& column) { return column.sum_text != nullptr ? column.sum_text(sum) : ""; }, name, tone);
  };
  const std::vector<std::string> names = distinct_names(shown, rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    add([&](const KernelColumn& column) { return column.text(*shown[i]); }, names[i],
        shown[i]->placement.is_affected() ? Tone::warning : Tone::plain);
  }
  if (split.rest.kernels != 0) add_sum(split.rest, render::others_row(split.rest.kernels), Tone::plain);
  if (split.skips_rows) table.add_line("[instantiations made room for other templates; --sort or --top keeps them]");
  if (split.folded.kernels != 0)
    add_sum(split.folded, folded_name(split.folded.kernels, split.folded.affected), Tone::plain);
  if (split.all.totals.launches) add_sum(split.all, "TOTAL", Tone::strong);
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

TextTable region_table(std::vector<TextTable::Heading> first) {
  first.insert(first.end(), {{"ENTRIES", right, true},
                             {"REGION TIME"},
                             {"ALL LAUNCHES", right, true},
                             {"FENCES"},
                             {"COPIES"},
                             {"ALLOCATIONS", right, true},
                             {"REGION"}});
  return TextTable(std::move(first));
}

std::vector<std::string> region_cells(const RegionGroup& group) {
  return {grouped(group.own.launches),
          duration(group.own.total_ns),
          grouped(group.inclusive.launches),
          grouped(group.count_of(OperationKind::fence)),
          grouped(group.count_of(OperationKind::copy)),
          grouped(group.count_of(OperationKind::allocation))};
}

TextTable text_table(const std::vector<RegionGroup>& groups, std::size_t top) {
  return group_table(
      region_table({{"LAUNCHES"}, {"TIME", right, true}, {"AFFECTED"}}), groups, top,
      [](const Group& sum, const RegionGroup* group, const std::string& name) {
        const RegionGroup none;
        Cells cells{grouped(sum.totals.launches), duration(sum.totals.total_ns), grouped(sum.affected.launches)};
        append(cells, region_cells(group != nullptr ? *group : none));
        cells.push_back(group != nullptr ? region_name(*group) : name);
        return cells;
      });
}

}  // namespace kstat
