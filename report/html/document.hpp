// One self-contained page: its words as HTML, its tables as JSON, and the scripts that draw them.
#pragma once

#include <ostream>

#include "html/packed_table.hpp"
#include "render/page.hpp"

namespace kstat::html {

// What another command would print, below the kernels.
struct PageSection {
  std::string id;
  std::string title;
  Page page;
};

// Any text may be a user's.
struct Document {
  std::string command;  // The page's own script is `COMMAND.js`.
  std::vector<std::string> headings;
  Verdict verdict;
  std::vector<std::string> next_step = {};
  std::vector<std::string> notices;
  std::vector<std::string> left_out = {};  // What did not fit in the limit on the page's size.
  std::vector<PageSection> sections = {};
  std::vector<const PackedTable*> tables = {};
  bool folds_kokkos = true;  // Kokkos's own kernels start as one line, which can be opened.
  bool has_errors = false;   // The verdict names a failure, which nothing may push down the page.
};

// What the command says in a terminal too. The page's table is not used.
Document document_of(const char* command, const Page& page, std::vector<std::string> next_step, bool folds_kokkos);

void write_document(std::ostream& out, const Document& document);

}  // namespace kstat::html
