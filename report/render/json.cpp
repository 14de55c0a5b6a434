#include "render/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/units.hpp"
#include "store/text.hpp"

namespace kstat::render {
namespace {

void append_string(std::string& json, std::string_view text) {
  json += '"';
  while (!text.empty()) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<'; };
    const auto plain = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_plain) - text.begin());
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char byte = text.front();
    if (byte >= ' ' && byte <= '~') {
      // Only `</` and `<!` mean anything in a script element, and C++ names are full of other `<`.
      const bool opens_tag = byte == '<' && text.size() > 1 && (text[1] == '/' || text[1] == '!');
      if (byte == '"' || byte == '\\') json += '\\';
      opens_tag ? json += "\\u003c" : json += byte;
      text.remove_prefix(1);
      continue;
    }
    const Character character = first_character(text);
    if (character.valid && !is_control(character.code)) {
      json += text.substr(0, character.size);
    } else {
      json += fmt::format("\\u{:04x}", std::uint32_t{character.code});
    }
    text.remove_prefix(character.size);
  }
  json += '"';
}

void append_value(std::string& json, const Value& value) {
  if (std::holds_alternative<std::monostate>(value.content())) json += "null";
  if (const auto* number = std::get_if<std::int64_t>(&value.content())) json += std::to_string(*number);
  if (const auto* fraction = std::get_if<double>(&value.content())) json += decimal(*fraction);
  if (const auto* truth = std::get_if<bool>(&value.content())) json += *truth ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value.content())) append_string(json, *text);
}

void write_rows(std::ostream& out, const Table& table) {
  std::vector<std::string> keys;
  for (const std::string_view name : table.names())
    keys.push_back((keys.empty() ? "" : ", ") + json_string(name) + ": ");
  std::string line;
  for (std::size_t row = 0; row < table.size(); ++row) {
    line = row == 0 ? "\n    {" : ",\n    {";
    for (std::size_t column = 0; column < keys.size(); ++column)
      append_value(line += keys[column], table.at(row, column));
    out << (line += '}');
  }
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json;
  append_string(json, text);
  return json;
}

std::string json_value(const Value& value) {
  std::string json;
  append_value(json, value);
  return json;
}

void write_json(std::ostream& out, const std::vector<NamedTable>& tables) {
  out << "{\n  \"version\": 1";
  for (const auto& [name, table] : tables) {
    out << ",\n  " << json_string(name) << ": [";
    write_rows(out, table);
    out << "\n  ]";
  }
  out << "\n}\n";
}

}  // namespace kstat::render
