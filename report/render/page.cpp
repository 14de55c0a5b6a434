#include "render/page.hpp"

#include <algorithm>

#include "render/markdown.hpp"
#include "support/text.hpp"

namespace kstat {

namespace {

// Further in than the line's own start, or than the number of an item.
std::size_t hanging_indent(const std::string& line) {
  const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
  const std::size_t after_number = std::min(line.find_first_not_of("0123456789", start), line.size());
  return (line.compare(after_number, 2, ". ") == 0 ? after_number : start) + 2;
}

bool is_next_command(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()), 6) == "Next: ";
}

}  // namespace

void write_lines(std::ostream& out, const std::vector<std::string>& lines, const render::Terminal& terminal,
                 render::Tone tone) {
  for (const std::string& line : lines) {
    const bool stays_whole = line.empty() || is_next_command(line);
    for (const std::string& part :
         stays_whole ? std::vector{line} : wrapped(printable(line), hanging_indent(line), terminal))
      out << styled(part, tone, terminal) << '\n';
  }
}

void write_text(std::ostream& out, const Page& page, const render::Terminal& terminal) {
  write_lines(out, page.verdict.lines, terminal, page.verdict.tone);
  write_lines(out, page.headings, terminal);
  if (!page.table.empty()) page.table.write(out << '\n', terminal);
  if (!page.notices.empty()) write_lines(out << '\n', page.notices, terminal);
}

void write_markdown(std::ostream& out, const Page& page) {
  for (const std::string& line : page.verdict.lines) out << "**" << render::markdown_text(line) << "**\n\n";
  for (const std::string& line : page.headings) out << "- " << render::markdown_text(line) << '\n';
  if (!page.table.empty()) page.table.write_markdown(out << '\n');
  for (const std::string& line : page.notices) out << '\n' << render::markdown_text(line) << '\n';
}

}  // namespace kstat
