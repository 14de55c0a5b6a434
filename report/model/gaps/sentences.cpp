#include "model/gaps/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace kstat {
namespace {

std::vector<std::string> summary_lines(const Gaps& gaps) {
  std::vector<std::string> lines;
  for (const Gap& gap : gaps.all()) {
    if (gap.kind->severity == Severity::error) lines.push_back("Error: " + gap.text() + '.');
  }
  if (std::string line = not_checked(gaps); !line.empty()) lines.push_back(std::move(line));
  return lines;
}

}  // namespace

std::string not_checked(const Gaps& gaps) {
  std::vector<std::string> texts;
  for (const Gap& gap : gaps.all()) {
    if (gap.kind->severity != Severity::error) texts.push_back(gap.text());
  }
  return texts.empty() ? "" : fmt::format("Not checked: {}.", fmt::join(texts, "; "));
}

std::vector<std::string> gap_notices(const Gaps& gaps) {
  std::vector<std::string> lines;
  for (const Gap& gap : gaps.all()) append(lines, gap.details);
  std::set<std::string_view> said{""};
  for (const Gap& gap : gaps.all()) {
    if (said.insert(gap.kind->remedy).second) lines.push_back(fmt::format("{}: {}", gap.kind->name, gap.kind->remedy));
  }
  return lines;
}

void add_gaps(Page& page, const Gaps& gaps) {
  append(page.verdict.lines, summary_lines(gaps));
  append(page.notices, gap_notices(gaps));
  if (!gaps.empty() && page.verdict.tone == render::Tone::good) page.verdict.tone = render::Tone::plain;
  if (gaps.fail(true)) page.verdict.tone = render::Tone::warning;
}

std::vector<std::string> gap_lines(const Gaps& gaps) {
  std::vector<std::string> lines = summary_lines(gaps);
  append(lines, gap_notices(gaps));
  return lines;
}

render::RowTable<Gap> gap_table(const Gaps& gaps) {
  using render::Value;
  return {{{"fault", [](const Gap& gap) { return Value::unless_empty(gap.kind->name); }},
           {"severity", [](const Gap& gap) { return Value::unless_empty(word(gap.kind->severity)); }},
           {"message", [](const Gap& gap) { return Value(gap.text()); }},
           {"remedy", [](const Gap& gap) { return Value::unless_empty(gap.kind->remedy); }}},
          gaps.all()};
}

}  // namespace kstat
