#include "html/pages.hpp"

#include <algorithm>

#include "html/kernel_tables.hpp"
#include "html/sections.hpp"
#include "views/study.hpp"
#include "views/study_figures.hpp"

namespace kstat::html {
namespace {

using render::Value;

Document document_of(const char* command, const Words& words) {
  const views::Page& page = words.page;
  return {command, page.headings, page.verdict, words.next_step, page.notices, {}, {}, {}, words.folds_kokkos};
}

// Returns how many had no room.
std::uint64_t add_all(KernelTables& kernels, const std::vector<KernelRow>& rows, std::size_t other_bytes = 0) {
  const NamedRows input(rows);
  std::size_t count = 0;
  for (; count < rows.size() && kernels.has_room(other_bytes); ++count) kernels.add(rows[count], input);
  return rows.size() - count;
}

PackedTable figure_table(const Study& study) {
  const std::vector<render::Column<views::Figure>> columns = views::figure_columns();
  std::vector<std::string_view> names;
  names.reserve(columns.size());
  for (const auto& column : columns) names.push_back(column.name);
  PackedTable table("figures", names);
  for (const views::Figure& figure : views::study_figures(study)) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const auto& column : columns) values.push_back(column.value(figure));
    table.add(values);
  }
  return table;
}

}  // namespace

void write_report(std::ostream& out, const Words& words, const Side& side, const std::vector<KernelRow>& shown) {
  Document document = document_of("report", words);
  const LintResult found = lint(side.profile, shown);
  KernelTables kernels;
  const std::uint64_t missing = add_all(kernels, shown);
  kernels.add_details(found.findings);
  document.left_out = kernels.left_out(missing);
  document.tables = kernels.tables();
  if (!shown.empty()) add_findings(document, side, found);
  const std::optional<StepChoice> choice =
      side.profile.is_behind_tool() ? std::nullopt : pick_step(side.profile, side.rows);
  if (const std::optional<Step> step = choice ? step_in(side, *choice) : std::nullopt)
    add_step(document, "Time step", side, *step);
  add_regions(document, side.profile, shown);
  write_document(out, document);
}

void write_diff(std::ostream& out, const Words& words, const views::Comparison& comparison, const LintResult& found,
                const StepChange* step) {
  Document document = document_of("diff", words);
  KernelTables kernels;
  PackedTable changes("changes", {"change", "phrase", "before", "after", "growth", "guessed", "members"});
  const NamedRows before(comparison.before.rows);
  const NamedRows after(comparison.after.rows);
  const auto index_of = [&](const KernelRow* row, const NamedRows& input, bool shares_line) {
    return row != nullptr ? Value(kernels.add(*row, input, shares_line)) : Value();
  };
  for (const KernelChange& change : comparison.changes) {
    if (!kernels.has_room(changes.bytes())) break;
    std::string members;
    for (const std::string& line : views::member_lines(change)) members += (members.empty() ? "" : "; ") + line;
    changes.add({Value::unless_empty(views::change_text(change.change)),
                 Value::unless_empty(views::change_phrase(change.change)), index_of(change.before, before, false),
                 index_of(change.after, after, change.before != nullptr), Value(change.growth()), Value(change.guessed),
                 Value::unless_empty(members)});
  }
  kernels.add_details(found.findings, changes.bytes());
  document.left_out = kernels.left_out(comparison.changes.size() - changes.size());
  document.tables = kernels.tables();
  document.tables.push_back(&changes);
  if (step != nullptr) add_step(document, "Time step of the new run", comparison.after, step->after);
  add_region_changes(document, comparison.before, comparison.after);
  write_document(out, document);
}

void write_study(std::ostream& out, const Profile& profile, const Study& study, bool folds_kokkos) {
  std::vector<KernelRow> rows = study_rows(profile, study.scenarios.front().rules, study.scope);
  rows.erase(std::remove_if(rows.begin(), rows.end(), [](const KernelRow& row) { return !is_studied(row); }),
             rows.end());
  sort_rows(rows, Order::mechanism);
  std::set<const RuleSet*> in_use;
  for (const KernelRow& row : rows) in_use.insert(row.placement.rules);
  in_use.erase(nullptr);

  KernelTables kernels;
  // Where the applications differ in their rules, a line says whose it is.
  for (const RuleSet* rules : in_use) kernels.thresholds.add(rules->no_hint, in_use.size() > 1 ? rules->name : "");
  const PackedTable figures = figure_table(study);
  const std::uint64_t missing = add_all(kernels, rows, figures.bytes());
  kernels.add_details({}, figures.bytes());
  for (const auto& [name, choice] : study.scenarios) {
    for (const RuleSet* own : in_use) {
      const Backend backend = choice.backend != Backend::unknown ? choice.backend : own->backend;
      const RuleSet& base = choice.rules != nullptr ? *choice.rules : rules_for(backend, own->measured, own->generic);
      kernels.thresholds.add(choice.in_place_of(base).no_hint, name);
    }
  }

  Document document{"study",
                    {views::study_heading(study)},
                    {render::Tone::plain, views::study_findings(study)},
                    {},
                    views::study_notices(study),
                    kernels.left_out(missing),
                    {},
                    kernels.tables(),
                    folds_kokkos};
  document.tables.push_back(&figures);
  write_document(out, document);
}

}  // namespace kstat::html
