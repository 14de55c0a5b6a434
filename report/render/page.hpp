// What a command says to people, for a terminal or for a pull request.
#pragma once

#include "list/summary.hpp"

namespace kstat {

struct Page {
  std::vector<std::string> headings;
  Verdict verdict;
  render::TextTable table;
  std::vector<std::string> notices;
};

void write_text(std::ostream& out, const Page& page, const render::Terminal& terminal);
void write_markdown(std::ostream& out, const Page& page);

}  // namespace kstat
