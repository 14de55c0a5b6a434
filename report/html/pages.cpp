#include "html/pages.hpp"

#include <algorithm>

#include "html/kernel_tables.hpp"
#include "html/sections.hpp"
#include "study/figures.hpp"
#include "study/sentences.hpp"

namespace kstat::html {
namespace {

using render::Value;

Document document_of(const char* command, const Words& words) {
  const Page& page = words.page;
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
  const std::vector<render::Column<Figure>> columns = figure_columns();
  PackedTable table("figures", render::column_names(columns));
  for (const Figure& figure : study_figures(study)) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const auto& column : columns) values.push_back(column.value(figure));
    table.add(values);
  }
  return table;
}

}  // namespace

void write_report(std::ostream& out, const Words& words, const Side& side, const std::vector<KernelRow>& shown,
                  const LintOptions& options) {
  Document document = document_of("report", words);
  LintResult found = lint(side.profile, shown, options);
  // An exception may be for a kernel that the filter left out.
  const auto is_of_exceptions = [](const Finding& gap) { return gap.kind->name == "unused-exception"; };
  found.gaps.erase(std::remove_if(found.gaps.begin(), found.gaps.end(), is_of_exceptions), found.gaps.end());
  KernelTables kernels;
  const std::uint64_t missing = add_all(kernels, shown);
  kernels.add_details(found.findings);
  document.left_out = kernels.left_out(missing);
  document.tables = kernels.tables();
  if (!shown.empty()) add_findings(document, side, found);
  const std::size_t filtered = document.sections.size();
  const std::optional<StepChoice> choice =
      side.profile.is_behind_tool() ? std::nullopt : pick_step(side.profile, side.rows);
  if (const std::optional<Step> step = choice ? step_in(side, *choice) : std::nullopt)
    add_step(document, "Time step", side, *step);
  add_regions(document, side.profile, side.rows);
  for (std::size_t i = filtered; i < document.sections.size() && shown.size() != side.rows.size(); ++i)
    document.sections[i].page.headings.emplace_back("This counts all kernels, also those that --filter left out.");
  write_document(out, document);
}

void write_diff(std::ostream& out, const Words& words, const Comparison& comparison, const LintResult& found,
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
    for (const std::string& line : member_lines(change)) members += (members.empty() ? "" : "; ") + line;
    changes.add({Value::unless_empty(change_text(change.change)), Value::unless_empty(change_phrase(change.change)),
                 index_of(change.before, before, false), index_of(change.after, after, change.before != nullptr),
                 Value(change.growth()), Value(change.guessed), Value::unless_empty(members)});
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
  KernelTables kernels;
  const PackedTable figures = figure_table(study);
  const std::uint64_t missing = add_all(kernels, rows, figures.bytes());
  kernels.add_details({}, figures.bytes());
  for (std::size_t i = 1; i < study.scenarios.size(); ++i) {
    const std::vector<KernelRow> others = study_rows(profile, study.scenarios[i].rules, study.scope);
    const KnownLadders ladders(others);
    for (const KernelRow& row : others) kernels.thresholds.add(row, ladders.of(row), study.scenarios[i].name);
  }

  Document document{"study", {study_heading(study)}, {render::Tone::plain, study_findings(study)},
                    {},      study_notices(study),   kernels.left_out(missing),
                    {},      kernels.tables(),       folds_kokkos};
  if (study.scenarios.size() > 1) {
    document.notices.push_back("The percentiles, the plots and the table of kernels are under the first rules, \"" +
                               study.scenarios.front().name +
                               "\". A dotted line in a plot is a threshold of the others.");
  }
  document.tables.push_back(&figures);
  write_document(out, document);
}

}  // namespace kstat::html
