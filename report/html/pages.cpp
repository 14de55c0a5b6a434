#include "html/pages.hpp"

#include "html/document.hpp"
#include "html/kernel_tables.hpp"
#include "views/notices.hpp"
#include "views/study.hpp"
#include "views/study_figures.hpp"

namespace kstat::html {

void write_report(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows, bool folds_kokkos) {
  KernelTables kernels;
  for (const KernelRow& row : rows) kernels.add(row, profile);
  write_document(out, {"report",
                       {views::heading(profile, rows)},
                       views::verdict(profile, rows),
                       views::notices(profile, rows),
                       kernels.tables(),
                       folds_kokkos});
}

void write_diff(std::ostream& out, const views::Page& page, const views::Comparison& comparison, bool folds_kokkos) {
  using render::Value;
  KernelTables kernels;
  ValueTable changes({"change", "before", "after", "growth", "guessed", "members"});
  const auto index_of = [&](const KernelRow* row, const Side& side) {
    return row != nullptr ? Value(kernels.add(*row, side.profile)) : Value();
  };
  for (const KernelChange& change : comparison.changes) {
    std::string members;
    for (const std::string& line : views::member_lines(change)) members += (members.empty() ? "" : "; ") + line;
    changes.add({Value::unless_empty(word(change.change)), index_of(change.before, comparison.before),
                 index_of(change.after, comparison.after), Value(change.growth()), Value(change.guessed),
                 Value::unless_empty(members)});
  }
  std::vector<render::NamedTable> tables = kernels.tables();
  tables.push_back({"changes", changes});
  write_document(out, {"diff", page.headings, page.verdict, page.notices, tables, folds_kokkos});
}

void write_study(std::ostream& out, const Profile& profile, const Study& study, bool folds_kokkos) {
  std::vector<KernelRow> rows = study_rows(profile, study.scenarios.front().rules, study.scope);
  sort_rows(rows, Order::mechanism);
  KernelTables kernels;
  std::set<const RuleSet*> in_use;
  for (const KernelRow& row : rows) {
    if (is_studied(row) && row.placement.rules != nullptr) in_use.insert(row.placement.rules);
  }
  // Where the applications differ in their rules, a line says whose it is.
  for (const RuleSet* rules : in_use) kernels.add_thresholds(rules->no_hint, in_use.size() > 1 ? rules->name : "");
  for (const KernelRow& row : rows) {
    if (is_studied(row)) kernels.add(row, profile);
  }
  for (const auto& [name, choice] : study.scenarios) {
    for (const RuleSet* own : in_use) {
      const Backend backend = choice.backend != Backend::unknown ? choice.backend : own->backend;
      const RuleSet& base = choice.rules != nullptr ? *choice.rules : rules_for(backend, own->measured, own->generic);
      kernels.add_thresholds(choice.in_place_of(base).no_hint, name);
    }
  }

  const std::vector<views::Figure> figures = views::study_figures(study);
  const render::RowTable figure_table(views::figure_columns(), figures);
  std::vector<render::NamedTable> tables = kernels.tables();
  tables.push_back({"figures", figure_table});
  write_document(out, {"study",
                       {views::study_heading(study)},
                       {render::Tone::plain, views::study_findings(study)},
                       views::study_notices(study),
                       tables,
                       folds_kokkos});
}

}  // namespace kstat::html
