#include "list/html_page.hpp"

#include <algorithm>

#include "html/kernel_tables.hpp"
#include "html/step_section.hpp"
#include "lint/sentences.hpp"
#include "list/tables.hpp"
#include "list/work_tables.hpp"
#include "model/gaps/kinds.hpp"
#include "model/rows/foreign.hpp"

namespace kstat {

bool has_regions(const Profile& profile) {
  return std::any_of(profile.runs.begin(), profile.runs.end(),
                     [](const auto& entry) { return !entry.second.regions.empty(); });
}

void write_report_html(std::ostream& out, html::Document document, const Side& side,
                       const std::vector<KernelRow>& shown, LintResult found, const WorkList& work) {
  constexpr std::size_t most_findings = 20;
  found.gaps.remove(gap::unused_exception);  // It may be for a kernel that the filter left out.
  const WorkTables work_tables(work, shown);
  html::KernelTables kernels;
  const std::uint64_t missing = kernels.add_all(shown, work_tables.bytes());
  kernels.add_details(found.findings, work_tables.bytes());
  document.left_out = kernels.left_out(missing);
  document.tables = kernels.tables();
  document.tables.insert(document.tables.end(), {&work_tables.lines, &work_tables.kernels});
  document.next_step = work_lines(work);  // For a browser that runs no script.
  document.has_errors = found.count(Severity::error) != 0;
  // What else lint says is about captures, which a kernel outside Kokkos does not have.
  if (!found.findings.empty() || (!shown.empty() && !are_all_foreign(shown))) {
    Page page = lint_page(side, found, most_findings);
    page.headings = {"What could crash on a GPU, or is near a hard limit there, as kstat lint finds it."};
    document.sections.push_back({"findings", "Findings", std::move(page)});
  }
  const std::size_t filtered = document.sections.size();
  const std::optional<StepChoice> choice =
      side.profile.is_behind_tool() ? std::nullopt : pick_step(side.profile, side.rows);
  if (const std::optional<Step> step = choice ? step_in(side, *choice) : std::nullopt)
    add_step(document, "Time step", side, *step);
  if (has_regions(side.profile)) {
    document.sections.push_back(
        {"regions", "Regions", {.table = text_table(by_region(side.profile, side.rows), most_regions_in_page)}});
  }
  for (std::size_t i = filtered; i < document.sections.size() && shown.size() != side.rows.size(); ++i)
    document.sections[i].page.headings.emplace_back("This counts all kernels, also those that --filter left out.");
  write_document(out, document);
}

}  // namespace kstat
