// JSON that is written row by row. All of it is safe inside a page's script element, and on a terminal.
//
// nlohmann/json writes only whole documents that it holds in memory, and cannot give a fraction fixed decimals.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "render/table.hpp"

namespace kstat::render {

// With its quotes.
std::string json_string(std::string_view text);

std::string json_value(const Value& value);

// An object on one line.
class JsonObject {
 public:
  JsonObject& add(std::string_view key, const Value& value);
  JsonObject& add_text(std::string_view key, std::string_view text);
  JsonObject& add_json(std::string_view key, std::string_view json);  // A value that is JSON already.
  std::string json() const;

 private:
  std::string& add_key(std::string_view key);

  std::string members_;
};

// An object with one value and then lists, which have an item on each line. A long list takes no memory.
class JsonFile {
 public:
  JsonFile(std::ostream& out, std::string_view first_key, const Value& first_value);

  void begin_list(std::string_view key);
  void add(std::string_view json);
  void end_list();
  void finish();

 private:
  std::ostream& out_;
  bool is_list_empty_ = true;
};

struct NamedTable {
  std::string_view name;
  const Table& table;
};

// `{"version": 1, "NAME": [one object for each row], …}`.
void write_json(std::ostream& out, const std::vector<NamedTable>& tables);

}  // namespace kstat::render
