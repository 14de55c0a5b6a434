#include "harness/csv.hpp"

#include <stdexcept>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

std::string read_cell(const std::string& text, std::size_t& at) {
  std::string cell;
  if (text.at(at) != '"') {
    const std::size_t end = text.find_first_of(",\r\n\"", at);
    cell = text.substr(at, end - at);
    at = end;
    return cell;
  }
  for (++at; text.at(at) != '"' || text.at(at + 1) == '"'; ++at) {
    cell += text[at];
    if (text[at] == '"') ++at;
  }
  ++at;
  return cell;
}

Words read_line(const std::string& text, std::size_t& at) {
  Words cells{read_cell(text, at)};
  while (text.at(at) == ',') cells.push_back(read_cell(text, ++at));
  if (text.compare(at, 2, "\r\n") != 0) throw std::runtime_error("bad CSV at byte " + std::to_string(at));
  at += 2;
  return cells;
}

}  // namespace

std::vector<Row> parse_csv(const std::string& text) {
  std::size_t at = 0;
  const Words header = read_line(text, at);
  std::vector<Row> rows;
  while (at < text.size()) {
    const Words cells = read_line(text, at);
    if (cells.size() != header.size()) throw std::runtime_error("a CSV line has the wrong number of cells");
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) row[header[i]] = cells[i];
  }
  return rows;
}

std::vector<Row> exported(const Words& arguments) { return parse_csv(must(kstat(Words{"export"} + arguments)).out); }

std::vector<Row> rows_of_json(const std::string& file, const std::string& list) {
  const std::string query = "SELECT one.key AS i, field.key AS name, field.value AS value FROM json_each(readfile('" +
                            file + "'), '$." + list + "') one, json_each(one.value) field";
  const std::string text =
      must({"sqlite3", "-init", "/dev/null", "-csv", "-header", "-newline", "\r\n", ":memory:", query}).out;
  std::vector<Row> rows;
  for (const Row& cell : text.empty() ? std::vector<Row>() : parse_csv(text)) {
    rows.resize(std::stoul(cell.at("i")) + 1);
    rows.back()[cell.at("name")] = cell.at("value");
  }
  return rows;
}

std::vector<Row> json_rows(const Words& arguments, const std::string& list) {
  write_file("rows.json", run(kstat(arguments + Words{"--format", "json"})).out);
  return rows_of_json("rows.json", list);
}

std::vector<Row> rows_with(const std::vector<Row>& rows, const std::string& column, const std::string& value) {
  std::vector<Row> found;
  for (const Row& row : rows) {
    if (row.at(column) == value) found.push_back(row);
  }
  return found;
}

Row labelled(const std::vector<Row>& rows, const std::string& label) {
  const std::vector<Row> found = rows_with(rows, "label", label);
  if (found.size() != 1) throw std::runtime_error(std::to_string(found.size()) + " rows are labelled " + label);
  return found.front();
}

}  // namespace kstat::test
