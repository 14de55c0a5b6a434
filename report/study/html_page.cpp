#include "study/html_page.hpp"

#include <algorithm>

#include "html/document.hpp"
#include "html/kernel_tables.hpp"
#include "model/gaps/sentences.hpp"
#include "study/figures.hpp"
#include "study/sentences.hpp"

namespace kstat {
namespace {

using render::Value;

html::PackedTable figure_table(const Study& study) {
  const std::vector<render::Column<Figure>> columns = figure_columns();
  html::PackedTable table("figures", render::column_names(columns));
  for (const Figure& figure : study_figures(study)) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const auto& column : columns) values.push_back(column.value(figure));
    table.add(values);
  }
  return table;
}

}  // namespace

void write_study_html(std::ostream& out, const Side& side, const Study& study, bool folds_kokkos) {
  const Profile& profile = side.profile;
  std::vector<KernelRow> rows = study_rows(profile, study.scenarios.front().rules, study.scope);
  rows.erase(std::remove_if(rows.begin(), rows.end(), [](const KernelRow& row) { return !is_studied(row); }),
             rows.end());
  sort_rows(rows, Order::mechanism);
  html::KernelTables kernels;
  const html::PackedTable figures = figure_table(study);
  const std::uint64_t missing = kernels.add_all(rows, figures.bytes());
  kernels.add_details({}, figures.bytes());
  for (std::size_t i = 1; i < study.scenarios.size(); ++i) {
    const std::vector<KernelRow> others = study_rows(profile, study.scenarios[i].rules, study.scope);
    const KnownLadders ladders(others);
    for (const KernelRow& row : others) kernels.thresholds.add(row, ladders.of(row), study.scenarios[i].name);
  }

  Page page{
      {study_heading(study)}, {.lines = study_findings(study)}, render::TextTable({{"KERNEL"}}), study_notices(study)};
  add_gaps(page, side.gaps);
  html::Document document = html::document_of("study", page, {}, folds_kokkos);
  document.left_out = kernels.left_out(missing);
  document.tables = kernels.tables();
  if (study.scenarios.size() > 1) {
    document.notices.push_back("The percentiles, the plots and the table of kernels are under the first rules, \"" +
                               study.scenarios.front().name +
                               "\". A dotted line in a plot is a threshold of the others.");
  }
  document.tables.push_back(&figures);
  write_document(out, document);
}

}  // namespace kstat
