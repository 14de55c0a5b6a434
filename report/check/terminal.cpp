// An outcome for a terminal or a log. A long line is wrapped and never cut, since its end may be what matters.
#include <fmt/format.h>

#include <algorithm>

#include "check/outcome.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {

void write_outcome(std::ostream& out, const Outcome& outcome, std::size_t top, const render::Terminal& terminal) {
  const auto write = [&](const std::string& text, std::size_t indent, render::Tone tone = render::Tone::plain) {
    write_lines(out, render::wrapped(printable(text), indent, terminal), terminal, tone);
  };
  write(outcome.verdict, 2, outcome.tone);
  const std::size_t shown = std::min(top, outcome.faults.size());
  const auto level = [](const Finding& fault) { return word(fault.fails ? Severity::error : fault.severity); };
  std::size_t level_width = 0;
  std::size_t rule_width = 0;
  std::size_t place_width = 0;
  std::map<std::string_view, std::size_t> last_with_remedy;
  for (std::size_t i = 0; i < shown; ++i) {
    const CheckFinding& fault = outcome.faults[i];
    level_width = std::max(level_width, level(fault).size());
    rule_width = std::max(rule_width, fault.rule.size());
    if (const std::string place = source_text(fault); !place.empty())
      place_width = std::max(place_width, place.size() + 2);
    last_with_remedy[fault.remedy] = i;
  }
  if (shown != 0) out << '\n';
  const std::string indent(level_width + 3, ' ');
  for (std::size_t i = 0; i < shown; ++i) {
    const CheckFinding& fault = outcome.faults[i];
    const std::string line = fmt::format(
        " {:<{}}  {:<{}}  {:<{}}{}{}", level(fault), level_width, fault.rule, rule_width, source_text(fault),
        place_width, fault.name.empty() ? "" : render::elided(fault.name, 120) + ": ", fault_text(fault));
    write(line, indent.size(), fault.fails ? render::Tone::warning : render::Tone::plain);
    for (const std::string& detail : fault.details) write(indent + detail, indent.size());
    if (!fault.remedy.empty() && last_with_remedy[fault.remedy] == i)
      write(indent + std::string(fault.remedy), indent.size());
  }
  if (shown < outcome.faults.size())
    out << ' ' << render::others_row(outcome.faults.size() - shown) << " --top 0 lists all.\n";
  if (shown != 0) out << '\n';
  for (const std::string& line : outcome.remarks) write(line, 2);
}

}  // namespace kstat
