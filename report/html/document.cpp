#include "html/document.hpp"

#include <fmt/format.h>

#include "html/asset.hpp"
#include "support/text.hpp"

namespace kstat::html {
namespace {

// In the order in which they build on each other.
constexpr std::array shared_scripts{"breaks.js", "dom.js",     "theme.js",    "controls.js", "glossary.js", "table.js",
                                    "search.js", "browser.js", "kernel.js",   "bars.js",     "details.js",  "axes.js",
                                    "charts.js", "brush.js",   "captions.js", "plots.js",    "columns.js"};

// The policy has the browser refuse any request.
constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
)";

constexpr std::size_t longest_line = 2000;

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : render::elided(printable(text), longest_line)) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"';
    html += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return html;
}

void write_paragraphs(std::ostream& out, std::string_view attributes, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  out << "<div " << attributes << ">\n";
  for (const std::string& line : lines) out << "<p>" << escaped(line) << "</p>\n";
  out << "</div>\n";
}

const char* tone_class(render::Tone tone) {
  constexpr std::array classes{"plain", "strong", "good", "warning"};
  return classes.at(static_cast<std::size_t>(tone));
}

// The name, which a terminal has last, comes first.
void write_table(std::ostream& out, const render::TextTable& table) {
  if (table.empty()) return;
  const std::size_t last = table.headings().size() - 1;
  std::vector<std::pair<std::size_t, const char*>> columns{{last, "name"}};
  for (std::size_t i = 0; i < last; ++i) {
    const bool is_number = table.headings()[i].align == render::TextTable::Align::right;
    if (!table.is_unused(i)) columns.emplace_back(i, is_number ? "number" : "narrow");
  }
  out << "<table>\n<thead><tr>";
  for (const auto& [i, kind] : columns)
    out << fmt::format(R"(<th class="{}" scope="col">{}</th>)", kind, escaped(table.headings()[i].title));
  out << "</tr></thead>\n<tbody>\n";
  for (auto row = table.rows().begin() + 1; row != table.rows().end(); ++row) {
    out << fmt::format(R"(<tr class="{}">)", tone_class(row->tone));
    for (const auto& [i, kind] : columns) out << fmt::format(R"(<td class="{}">{}</td>)", kind, escaped(row->cells[i]));
    out << "</tr>\n";
  }
  out << "</tbody>\n</table>\n";
}

void write_section(std::ostream& out, const PageSection& section) {
  out << fmt::format(R"(<section id="{}" class="card stack printed"><h2>{}</h2>)", section.id, section.title);
  write_paragraphs(out, R"(class="muted")", section.page.headings);
  write_paragraphs(out, R"(class="lines")", section.page.verdict.lines);
  write_table(out, section.page.table);
  write_paragraphs(out, R"(class="lines muted small")", section.page.notices);
  out << "</section>\n";
}

void write_words(std::ostream& out, const Document& document) {
  out << "<header>\n<h1>kstat " << document.command << "</h1>\n";
  write_paragraphs(out, R"(id="heading")", document.headings);
  out << "</header>\n<main>\n"
      << fmt::format(R"(<div id="answer" class="card {}">)", tone_class(document.verdict.tone));
  write_paragraphs(out, R"(id="verdict" class="lines")", document.verdict.lines);
  write_paragraphs(out, R"(id="next" class="lines")", document.next_step);
  out << "</div>\n";
  write_paragraphs(out, R"(id="notices")", document.notices);
  write_paragraphs(out, R"(id="left-out" class="card")", document.left_out);
  out << "<noscript>The plots and the table of kernels need JavaScript.</noscript>\n<div id=\"drawn\"></div>\n";
  for (const PageSection& section : document.sections) write_section(out, section);
  out << "</main>\n";
  if (!asset("chart-library").empty()) {
    out << "<footer>Plots by Chart.js, © Chart.js Contributors, under the MIT License.</footer>\n";
  }
}

void write_data(std::ostream& out, const std::vector<const PackedTable*>& tables) {
  out << R"(<script id="data" type="application/json">{)";
  for (const PackedTable* table : tables) {
    out << (table != tables.front() ? ",\n" : "\n");
    table->write(out);
  }
  out << "}</script>\n";
}

}  // namespace

Document document_of(const char* command, const Page& page, std::vector<std::string> next_step, bool folds_kokkos) {
  return {.command = command,
          .headings = page.headings,
          .verdict = page.verdict,
          .next_step = std::move(next_step),
          .notices = page.notices,
          .folds_kokkos = folds_kokkos};
}

void write_document(std::ostream& out, const Document& document) {
  out << head << "<title>kstat " << document.command << ": " << escaped(document.headings.at(0)) << "</title>\n"
      << "<style>\n"
      << asset("colours.css") << asset("layout.css") << asset("tables.css") << "</style>\n</head>\n<body"
      << (document.folds_kokkos ? " data-folds-kokkos" : "") << (document.has_errors ? " data-has-errors" : "")
      << ">\n";
  write_words(out, document);
  write_data(out, document.tables);
  out << "<script>\n" << asset("chart-library") << "\n</script>\n<script type=\"module\">\n";
  for (const char* name : shared_scripts) out << asset(name);
  out << asset(document.command + ".js") << "</script>\n</body>\n</html>\n";
}

}  // namespace kstat::html
