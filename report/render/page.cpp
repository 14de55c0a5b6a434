#include "render/page.hpp"

#include "render/markdown.hpp"

namespace kstat {

void write_text(std::ostream& out, const Page& page, const render::Terminal& terminal) {
  const auto write = [&](const std::vector<std::string>& lines, render::Tone tone) {
    for (const std::string& line : lines) out << styled(line, tone, terminal) << '\n';
  };
  write(page.headings, render::Tone::plain);
  out << '\n';
  write(page.verdict.lines, page.verdict.tone);
  if (!page.table.empty()) page.table.write(out << '\n', terminal);
  if (!page.notices.empty()) out << '\n';
  write(page.notices, render::Tone::plain);
}

void write_markdown(std::ostream& out, const Page& page) {
  for (const std::string& line : page.verdict.lines) out << "**" << render::markdown_text(line) << "**\n\n";
  for (const std::string& line : page.headings) out << "- " << render::markdown_text(line) << '\n';
  if (!page.table.empty()) page.table.write_markdown(out << '\n');
  for (const std::string& line : page.notices) out << '\n' << render::markdown_text(line) << '\n';
}

}  // namespace kstat
