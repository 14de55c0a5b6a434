#include "model/gaps/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace kstat {
namespace {

std::vector<const Gap*> unchecked_of(const Gaps& gaps) {
  std::vector<const Gap*> chosen;
  for (const Gap& gap : gaps.all()) {
    if (gap.kind->severity != Severity::error) chosen.push_back(&gap);
  }
  return chosen;
}

std::string not_checked(const std::vector<std::string>& texts, std::size_t left_out = 0) {
  return fmt::format("Not checked: {}{}.", fmt::join(texts, "; "),
                     left_out != 0 ? fmt::format("; and {} more", left_out) : "");
}

std::string remedy_line(const GapKind& kind) { return fmt::format("{}: {}", kind.name, kind.remedy); }

void add_gap_in_full(std::vector<std::string>& lines, const Gap& gap) {
  lines.push_back(gap.kind->severity == Severity::error ? "Error: " + gap.text() + '.' : not_checked({gap.text()}));
  for (const std::string& detail : gap.details) lines.push_back("  " + detail);
  if (!gap.kind->remedy.empty()) lines.push_back("  " + remedy_line(*gap.kind));
}

}  // namespace

std::vector<std::string> brief_gap_lines(const Gaps& gaps) {
  std::vector<const Gap*> all = unchecked_of(gaps);
  std::stable_partition(all.begin(), all.end(), [](const Gap* gap) { return gap->kind->is_lost_input; });
  std::vector<std::string> texts;
  std::vector<std::string> lines;
  for (const Gap* gap : all) {
    texts.push_back(gap->short_text());
    const std::string line = not_checked(texts, all.size() - texts.size());
    if (!lines.empty() && render::wrapped(line + std::string(see_all_gaps), 2, {.width = 80}).size() > 2) break;
    lines = {line};
  }
  return lines;
}

std::vector<std::string> full_gap_lines(const Gaps& gaps) {
  std::vector<std::string> lines;
  for (const Gap* gap : unchecked_of(gaps)) add_gap_in_full(lines, *gap);
  return lines;
}

void weigh_gaps(Verdict& verdict, const Gaps& gaps) {
  std::vector<std::string> errors;
  for (const Gap& gap : gaps.all()) {
    if (gap.kind->severity == Severity::error) add_gap_in_full(errors, gap);
  }
  verdict.lines.insert(verdict.lines.begin(), errors.begin(), errors.end());
  if (!gaps.empty() && verdict.tone == render::Tone::good) verdict.tone = render::Tone::plain;
  if (gaps.fail(true)) verdict.tone = render::Tone::warning;
}

void add_gaps(Page& page, const Gaps& gaps) {
  weigh_gaps(page.verdict, gaps);
  std::vector<std::string> texts;
  std::vector<std::string> remedies;
  std::set<std::string_view> said{""};
  for (const Gap* gap : unchecked_of(gaps)) {
    texts.push_back(gap->text());
    append(page.notices, gap->details);
    if (said.insert(gap->kind->remedy).second) remedies.push_back(remedy_line(*gap->kind));
  }
  if (!texts.empty()) page.verdict.lines.push_back(not_checked(texts));
  append(page.notices, remedies);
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
