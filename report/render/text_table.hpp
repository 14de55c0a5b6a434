// Aligned columns for a terminal.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace kstat::render {

enum class Tone { plain, strong, good, warning };

struct Terminal {
  bool colour = false;
  std::size_t width = 0;  // Zero where the output is no terminal.
};

// Makes the text printable, and colours it if the terminal wants that.
std::string styled(std::string_view text, Tone tone, const Terminal& terminal);

class TextTable {
 public:
  enum class Align { left, right };
  struct Heading {
    std::string title;
    Align align = Align::right;
    bool is_expendable = false;  // Left out of a terminal that is too narrow, the first such column first.
  };

  struct Row {
    std::vector<std::string> cells;
    Tone tone;
  };

  // The last column is for names: it is never padded, and on a terminal it is cut to fit.
  explicit TextTable(std::vector<Heading> headings);

  // Takes any text, and makes it printable.
  void add(std::vector<std::string> cells, Tone tone = Tone::plain);

  // A row with only its last cell, such as a remark on the row above.
  void add_line(std::string text);

  // Leaves out a column that is empty in every row.
  void write(std::ostream& out, const Terminal& terminal) const;
  void write_markdown(std::ostream& out) const;

  bool empty() const { return rows_.size() == 1; }
  bool is_unused(std::size_t column) const;
  const std::vector<Heading>& headings() const { return headings_; }
  // The first has the titles.
  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Heading> headings_;
  std::vector<Row> rows_;
};

// Breaks a printable text at spaces, for a terminal. Each line after the first starts with `indent` spaces.
std::vector<std::string> wrapped(std::string_view text, std::size_t indent, const Terminal& terminal);

// Keeps both ends of a printable text that has more than `width` characters.
std::string elided(std::string_view text, std::size_t width);

}  // namespace kstat::render
