// What a command says to people, for a terminal or for a pull request.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "render/text_table.hpp"

namespace kstat {

struct Verdict {
  render::Tone tone = render::Tone::plain;
  std::vector<std::string> lines = {};
};

struct Page {
  std::vector<std::string> headings = {};
  Verdict verdict = {};
  render::TextTable table;
  std::vector<std::string> notices = {};
};

inline void append(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

// A terminal gets them broken at spaces, except a next command, which must stay fit to paste.
void write_lines(std::ostream& out, const std::vector<std::string>& lines, const render::Terminal& terminal,
                 render::Tone tone = render::Tone::plain);
// The verdict comes first, since it is the answer.
void write_text(std::ostream& out, const Page& page, const render::Terminal& terminal);
void write_markdown(std::ostream& out, const Page& page);

}  // namespace kstat
