#include "render/page.hpp"

#include "render/markdown.hpp"

namespace kstat {

void write_lines(std::ostream& out, const std::vector<std::string>& lines, const render::Terminal& terminal,
                 render::Tone tone) {
  for (const std::string& line : lines) out << styled(line, tone, terminal) << '\n';
}

void write_text(std::ostream& out, const Page& page, const render::Terminal& terminal) {
  write_lines(out, page.headings, terminal);
  out << '\n';
  write_lines(out, page.verdict.lines, terminal, page.verdict.tone);
  if (!page.table.empty()) page.table.write(out << '\n', terminal);
  if (!page.notices.empty()) out << '\n';
  write_lines(out, page.notices, terminal);
}

void write_markdown(std::ostream& out, const Page& page) {
  for (const std::string& line : page.verdict.lines) out << "**" << render::markdown_text(line) << "**\n\n";
  for (const std::string& line : page.headings) out << "- " << render::markdown_text(line) << '\n';
  if (!page.table.empty()) page.table.write_markdown(out << '\n');
  for (const std::string& line : page.notices) out << '\n' << render::markdown_text(line) << '\n';
}

}  // namespace kstat
