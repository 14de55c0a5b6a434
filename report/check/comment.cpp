// An outcome as one comment on a pull request, for a reviewer who has never run kstat.
#include <fmt/format.h>

#include <algorithm>

#include "check/outcome.hpp"
#include "render/markdown.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

// GitHub refuses a comment of more than 65,536 characters. The rest is room for the lines after the faults.
constexpr std::size_t most_fault_bytes = 40'000;
constexpr std::size_t most_remark_bytes = 10'000;

std::string comment_text(std::string_view text, std::size_t most = 600) {
  return render::markdown_text(render::elided(text, most));
}

// The faults of one rule and severity.
struct CommentSection {
  std::string rows;
  std::vector<std::string_view> remedies;
};

std::string section_title(const CheckFinding& fault) {
  const std::string_view title = fault.is_gap ? "The check is incomplete" : fault.title;
  return fmt::format("#### {}{}\n\n", fault.fails ? "" : "Passes, but look: ", comment_text(title));
}

std::string comment_row(const CheckFinding& fault) {
  std::string what = comment_text(fault_text(fault));
  for (std::size_t i = 0; i < std::min<std::size_t>(fault.details.size(), 10); ++i)
    what += "<br>" + comment_text(fault.details[i], 300);
  const auto code = [](const std::string& text) {
    return text.empty() ? "" : render::markdown_code(render::elided(text, 200));
  };
  return fmt::format("| {} | {} | {} |\n", code(source_text(fault)), code(fault.name), what);
}

}  // namespace

void write_comment(std::ostream& out, const Outcome& outcome, std::size_t top, const std::vector<std::string>& gaps,
                   const std::string& next) {
  std::vector<std::string> titles;
  std::map<std::string, CommentSection> sections;
  std::size_t bytes = 0;
  std::size_t shown = 0;
  for (; shown < std::min(top, outcome.faults.size()); ++shown) {
    const CheckFinding& fault = outcome.faults[shown];
    const std::string row = comment_row(fault);
    if (bytes + row.size() > most_fault_bytes) break;
    const auto [entry, is_new] = sections.try_emplace(section_title(fault));
    if (is_new) titles.push_back(entry->first);
    CommentSection& section = entry->second;
    section.rows += row;
    bytes += row.size() + (is_new ? 2 * entry->first.size() : 0);
    if (fault.remedy.empty() || std::count(section.remedies.begin(), section.remedies.end(), fault.remedy) != 0)
      continue;
    section.remedies.push_back(fault.remedy);
    bytes += 2 * fault.remedy.size();
  }

  out << "**" << comment_text(outcome.verdict, 1000) << "**\n\n";
  for (const std::string& title : titles) {
    out << title << "| Where | Kernel | What |\n|:--|:--|:--|\n" << sections[title].rows << '\n';
    for (const std::string_view remedy : sections[title].remedies) out << comment_text(remedy) << "\n\n";
  }
  if (shown < outcome.faults.size())
    out << "There are " << render::grouped(outcome.faults.size() - shown)
        << " more. `kstat check --top 0` lists all.\n\n";
  bytes = 0;
  for (const std::vector<std::string>* lines : {&outcome.remarks, &gaps}) {
    for (const std::string& line : *lines) {
      const std::string item = "- " + comment_text(line, 1000) + '\n';
      if ((bytes += item.size()) < most_remark_bytes || &line == gaps.data()) out << item;
    }
  }
  if (!next.empty()) out << '\n' << comment_text(next) << '\n';
}

}  // namespace kstat
