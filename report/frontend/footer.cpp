#include "frontend/footer.hpp"

#include <algorithm>

#include "frontend/command.hpp"
#include "frontend/typed_command.hpp"
#include "model/gaps/sentences.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_notes = 2;

std::vector<std::string> full_footer(const Footer& footer) {
  std::vector<std::string> lines = footer.notes;
  append(lines, full_gap_lines(footer.gaps));
  return lines;
}

std::vector<std::string> brief_footer(const Footer& footer) {
  std::vector<std::string> lines = footer.notes;
  if (lines.size() > most_notes) {
    lines.resize(most_notes);
    lines.push_back(render::counted(footer.notes.size() - most_notes, "more note") + " left out.");
  }
  append(lines, brief_gap_lines(footer.gaps));
  return lines;
}

bool has_more_to_say(const Footer& footer) { return brief_footer(footer) != full_footer(footer); }

}  // namespace

std::vector<std::string> footer_lines(const Footer& footer, bool all_gaps) {
  if (all_gaps || !has_more_to_say(footer)) return full_footer(footer);
  std::vector<std::string> lines = brief_footer(footer);
  lines.back() += see_all_gaps;
  return lines;
}

void write_footer(Destination& destination, const Footer& footer, bool all_gaps) {
  const bool leads_to_all = footer.next.empty() && !all_gaps && has_more_to_say(footer);
  const std::vector<std::string> lines = leads_to_all ? brief_footer(footer) : footer_lines(footer, all_gaps);
  const std::string next = leads_to_all ? "Next: " + typed_command_with("--all-gaps") : footer.next;
  if (lines.empty() && next.empty()) return;
  std::ostream& out = destination.stream();
  write_lines(out << '\n', lines, destination.terminal());
  if (!next.empty()) out << styled(next, render::Tone::plain, destination.terminal()) << '\n';
}

void notify_footer(const Footer& footer, bool all_gaps) {
  Verdict errors;
  weigh_gaps(errors, footer.gaps);
  notify_all(errors.lines);
  notify_all(footer_lines(footer, all_gaps));
}

}  // namespace kstat
