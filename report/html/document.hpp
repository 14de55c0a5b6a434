// One self-contained page: its words as HTML, its tables as JSON, and the scripts that draw them.
#pragma once

#include <ostream>

#include "render/json.hpp"
#include "views/summary.hpp"

namespace kstat::html {

// Any text may be a user's.
struct Document {
  std::string command;  // The page's own script is `COMMAND.js`.
  std::vector<std::string> headings;
  views::Verdict verdict;
  std::vector<std::string> notices;
  std::vector<render::NamedTable> tables;
  bool folds_kokkos = true;  // At first; the reader can open that line.
};

void write_document(std::ostream& out, const Document& document);

}  // namespace kstat::html
