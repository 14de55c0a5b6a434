#include "render/json.hpp"

#include <cstddef>
#include <cstdint>

#include "render/json_writer.hpp"

namespace kstat::render {

std::string json_string(std::string_view text) { return JsonLine().text(text).take(); }

std::string json_value(const Value& value) { return JsonLine().value(value).take(); }

void write_json(std::ostream& out, const std::vector<NamedTable>& tables) {
  JsonFile file(out);
  file.field("version", Value(std::int64_t{1}));
  JsonLine line;
  for (const auto& [name, table] : tables) {
    std::vector<std::string> keys;
    for (const std::string_view key : table.names()) keys.push_back(json_string(key));
    file.begin_list(name);
    for (std::size_t row = 0; row < table.size(); ++row) {
      line.begin_object();
      for (std::size_t column = 0; column < keys.size(); ++column)
        line.verbatim(keys[column]).value(table.at(row, column));
      file.add(line.end_object());
    }
    file.end_list();
  }
  file.finish();
}

}  // namespace kstat::render
