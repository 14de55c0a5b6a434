#include "html/sections.hpp"

#include <algorithm>

#include "lint/sentences.hpp"
#include "list/tables.hpp"
#include "render/units.hpp"
#include "steps/rules.hpp"
#include "steps/sentences.hpp"

namespace kstat::html {
namespace {

using render::grouped;

constexpr std::size_t most_findings = 20;
constexpr std::size_t most_step_lines = 20;  // Of each kind.
constexpr std::size_t most_regions = 60;

bool has_regions(const Profile& profile) {
  return std::any_of(profile.runs.begin(), profile.runs.end(),
                     [](const auto& entry) { return !entry.second.regions.empty(); });
}

std::vector<std::string> region_cells(const RegionGroup& group) {
  return {grouped(group.own.launches),
          render::duration(group.own.total_ns),
          grouped(group.inclusive.launches),
          grouped(group.count_of(OperationKind::fence)),
          grouped(group.count_of(OperationKind::copy)),
          grouped(group.count_of(OperationKind::allocation))};
}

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

}  // namespace

void add_findings(Document& document, const Side& side, const LintResult& result) {
  Page page = lint_page(side, result, most_findings);
  page.headings = {"What could crash on a GPU, or is near a hard limit there, as kstat lint finds it."};
  document.sections.push_back({"findings", "Findings", std::move(page)});
}

void add_step(Document& document, const std::string& title, const Side& side, const Step& step) {
  Page page = steps_page(side, step, findings_of(step), most_step_lines);
  page.headings.erase(page.headings.begin());
  std::vector<std::string>& notices = page.notices;
  const auto is_said = [&](const std::string& line) {
    return std::find(document.notices.begin(), document.notices.end(), line) != document.notices.end();
  };
  notices.erase(std::remove_if(notices.begin(), notices.end(), is_said), notices.end());
  notices.emplace_back("kstat steps prints this section, and takes the options that it names.");
  document.sections.push_back({"step", title, std::move(page)});
}

void add_regions(Document& document, const Profile& profile, const std::vector<KernelRow>& rows) {
  if (!has_regions(profile)) return;
  document.sections.push_back({"regions", "Regions", {{}, {}, text_table(by_region(profile, rows), most_regions), {}}});
}

void add_region_changes(Document& document, const Side& before, const Side& after) {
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
  render::TextTable table({{"CHANGE", render::TextTable::Align::left},
                           {"ENTRIES"},
                           {"REGION TIME"},
                           {"ALL LAUNCHES"},
                           {"FENCES"},
                           {"COPIES"},
                           {"ALLOCATIONS"},
                           {"REGION"}});
  for (std::size_t i = 0; i < std::min(pairs.size(), most_regions); ++i)
    table.add(change_cells(pairs[i].first, pairs[i].second));
  std::vector<std::string> notices{"These are the whole runs' totals, so they also differ if the runs' lengths do."};
  if (pairs.size() > most_regions)
    notices.push_back("Not listed: " + render::counted(pairs.size() - most_regions, "other region") + '.');
  document.sections.push_back({"regions", "Regions", {{}, {}, std::move(table), std::move(notices)}});
}

}  // namespace kstat::html
