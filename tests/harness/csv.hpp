// A strict reader of RFC 4180, which shares no code with kstat's writer.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/process.hpp"

namespace kstat::test {

using Row = std::map<std::string, std::string>;

// Throws unless every line ends in CRLF and has as many cells as the header.
std::vector<Row> parse_csv(const std::string& text);

// The rows of `kstat export ARGUMENTS…`.
std::vector<Row> exported(const Words& arguments);

// The objects of one list in a JSON file, as SQLite reads them. A null is empty.
std::vector<Row> rows_of_json(const std::string& file, const std::string& list);
// The same for what `kstat ARGUMENTS… --format json` prints.
std::vector<Row> json_rows(const Words& arguments, const std::string& list);

std::vector<Row> rows_with(const std::vector<Row>& rows, const std::string& column, const std::string& value);

// Throws unless exactly one row has this label.
Row labelled(const std::vector<Row>& rows, const std::string& label);

}  // namespace kstat::test
