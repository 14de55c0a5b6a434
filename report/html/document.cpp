#include "html/document.hpp"

#include <fmt/format.h>

#include <deque>

#include "html/asset.hpp"
#include "support/text.hpp"

namespace kstat::html {
namespace {

// In the order in which they build on each other.
constexpr std::array shared_scripts{"dom.js", "theme.js", "table.js", "bars.js", "charts.js", "kernels.js"};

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

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"';
    is_markup ? html += fmt::format("&#{};", int{c}) : html += c;
  }
  return html;
}

// A browser, too, would act on the characters that reorder text.
class PrintableTable final : public render::Table {
 public:
  explicit PrintableTable(const render::Table& table) : table_(table) {}

  std::vector<std::string_view> names() const override { return table_.names(); }
  std::size_t size() const override { return table_.size(); }
  render::Value at(std::size_t row, std::size_t column) const override {
    const render::Value value = table_.at(row, column);
    const auto* text = std::get_if<std::string>(&value.content());
    return text != nullptr ? render::Value(printable(*text)) : value;
  }

 private:
  const render::Table& table_;
};

void write_paragraphs(std::ostream& out, std::string_view attributes, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  out << "<div " << attributes << ">\n";
  for (const std::string& line : lines) out << "<p>" << escaped(line) << "</p>\n";
  out << "</div>\n";
}

void write_words(std::ostream& out, const Document& document) {
  constexpr std::array tones{"plain", "plain", "good", "warning"};
  const char* const tone = tones.at(static_cast<std::size_t>(document.verdict.tone));
  out << "<header>\n<h1>kstat " << document.command << "</h1>\n";
  write_paragraphs(out, R"(id="heading")", document.headings);
  out << "</header>\n<main>\n";
  write_paragraphs(out, fmt::format(R"(id="verdict" class="{}")", tone), document.verdict.lines);
  write_paragraphs(out, R"(id="notices")", document.notices);
  out << "<noscript>The charts and tables need JavaScript.</noscript>\n</main>\n";
  if (!asset("chart-library").empty()) {
    out << "<footer>Charts by Chart.js, © Chart.js Contributors, under the MIT License.</footer>\n";
  }
}

void write_data(std::ostream& out, const std::vector<render::NamedTable>& tables) {
  std::deque<PrintableTable> views;
  std::vector<render::NamedTable> named;
  named.reserve(tables.size());
  for (const auto& [name, table] : tables) named.push_back({name, views.emplace_back(table)});
  out << R"(<script id="data" type="application/json">)";
  render::write_json(out, named);
  out << "</script>\n";
}

}  // namespace

void write_document(std::ostream& out, const Document& document) {
  out << head << "<title>kstat " << document.command << ": " << escaped(document.headings.at(0)) << "</title>\n"
      << "<style>\n"
      << asset("colours.css") << asset("layout.css") << "</style>\n</head>\n<body"
      << (document.folds_kokkos ? " data-folds-kokkos" : "") << ">\n";
  write_words(out, document);
  write_data(out, document.tables);
  out << "<script>\n" << asset("chart-library") << "\n</script>\n<script type=\"module\">\n";
  for (const char* name : shared_scripts) out << asset(name);
  out << asset(document.command + ".js") << "</script>\n</body>\n</html>\n";
}

}  // namespace kstat::html
