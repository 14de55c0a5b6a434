#include "diff/html_page.hpp"

#include <algorithm>

#include "html/kernel_tables.hpp"
#include "html/step_section.hpp"
#include "list/groups.hpp"
#include "list/html_page.hpp"
#include "list/tables.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::Value;

// Either may be null.
std::vector<std::string> change_cells(const RegionGroup* before, const RegionGroup* after) {
  const RegionGroup& group = after != nullptr ? *after : *before;
  std::vector<std::string> cells = region_cells(group);
  const std::vector<std::string> old_cells = before != nullptr ? region_cells(*before) : cells;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (old_cells[i] == cells[i]) continue;
    cells[i] = (old_cells[i].empty() ? "?" : old_cells[i]) + " → " + (cells[i].empty() ? "?" : cells[i]);
  }
  cells.insert(cells.begin(), before == nullptr ? "new" : after == nullptr ? "gone" : "");
  cells.push_back(group.path() + (group.kind == RegionKind::section ? " [section]" : ""));
  return cells;
}

void add_region_changes(html::Document& document, const Side& before, const Side& after) {
  if (!has_regions(before.profile) || !has_regions(after.profile)) return;
  const std::vector<RegionGroup> old_groups = by_region(before.profile, before.rows);
  const std::vector<RegionGroup> new_groups = by_region(after.profile, after.rows);
  std::vector<std::pair<const RegionGroup*, const RegionGroup*>> pairs;
  std::map<std::pair<RegionKind, std::string>, std::size_t> places;
  for (const std::vector<RegionGroup>* groups : {&new_groups, &old_groups}) {
    for (const RegionGroup& group : *groups) {
      if (group.kind == RegionKind::unknown) continue;
      const auto [place, is_new] = places.try_emplace({group.kind, group.path()}, pairs.size());
      if (is_new) pairs.emplace_back();
      (groups == &new_groups ? pairs[place->second].second : pairs[place->second].first) = &group;
    }
  }
  render::TextTable table = region_table({{"CHANGE", render::TextTable::Align::left}});
  for (std::size_t i = 0; i < std::min(pairs.size(), most_regions_in_page); ++i)
    table.add(change_cells(pairs[i].first, pairs[i].second));
  std::vector<std::string> notices{"These are the whole runs' totals, so they also differ if the runs' lengths do."};
  if (pairs.size() > most_regions_in_page)
    notices.push_back("Not listed: " + render::counted(pairs.size() - most_regions_in_page, "other region") + '.');
  document.sections.push_back({"regions", "Regions", {.table = std::move(table), .notices = std::move(notices)}});
}

}  // namespace

void write_diff_html(std::ostream& out, html::Document document, const Comparison& comparison, const LintResult& found,
                     const StepChange* step) {
  html::KernelTables kernels;
  html::PackedTable changes("changes", {"change", "phrase", "before", "after", "growth", "guessed", "members"});
  const html::NamedRows before(comparison.before.rows);
  const html::NamedRows after(comparison.after.rows);
  const auto index_of = [&](const KernelRow* row, const html::NamedRows& input, bool shares_line) {
    return row != nullptr ? Value(kernels.add(*row, input, shares_line)) : Value();
  };
  for (const KernelChange& change : comparison.changes) {
    if (!kernels.has_room(changes.bytes())) break;
    std::string members;
    for (const std::string& line : detail_lines(change)) members += (members.empty() ? "" : "; ") + line;
    changes.add({Value::unless_empty(change_text(change.change)), Value::unless_empty(change_phrase(change.change)),
                 index_of(change.before, before, false), index_of(change.after, after, change.before != nullptr),
                 Value(change.growth()), Value(change.guessed), Value::unless_empty(members)});
  }
  kernels.add_details(found.findings, changes.bytes());
  document.left_out = kernels.left_out(comparison.changes.size() - changes.size());
  document.tables = kernels.tables();
  document.tables.push_back(&changes);
  if (step != nullptr && step->after.locked == nullptr)
    add_step(document, "Time step of the new run", comparison.after, step->after);
  add_region_changes(document, comparison.before, comparison.after);
  write_document(out, document);
}

}  // namespace kstat
