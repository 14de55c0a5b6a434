#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "render/table.hpp"

namespace kstat::render {

struct NamedTable {
  std::string_view name;
  const Table& table;
};

// In quotes. It is also safe inside a page's script element, and on a terminal.
std::string json_string(std::string_view text);

std::string json_value(const Value& value);

// `{"version": 1, "NAME": [one object for each row], …}`.
void write_json(std::ostream& out, const std::vector<NamedTable>& tables);

}  // namespace kstat::render
