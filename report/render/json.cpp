#include "render/json.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <variant>

#include "render/units.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

// Only `</` and `<!` mean anything in a script element, and C++ names are full of other `<`.
bool is_plain_ascii(std::string_view text, std::size_t at) {
  const char c = text[at];
  if (c == '<') return at + 1 == text.size() || (text[at + 1] != '/' && text[at + 1] != '!');
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  for (;;) {
    std::size_t plain = 0;
    while (plain < text.size() && is_plain_ascii(text, plain)) ++plain;
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const Character character = first_character(text);
    const std::uint32_t code = character.code;
    if (const std::size_t named = std::string_view("\"\\\b\f\n\r\t").find(text.front()); named != npos) {
      json += {'\\', std::string_view("\"\\bfnrt")[named]};
    } else if (code == '<' || !character.valid || is_control(code)) {
      json += code < ' ' ? fmt::format("\\u{:04X}", code) : fmt::format("\\u{:04x}", code);
    } else {
      json += text.substr(0, character.size);
    }
    text.remove_prefix(character.size);
  }
  json += '"';
}

void append_json_value(std::string& json, const Value& value) {
  if (std::holds_alternative<std::monostate>(value.content())) json += "null";
  if (const auto* number = std::get_if<std::int64_t>(&value.content())) json += fmt::format_int(*number).c_str();
  if (const auto* fraction = std::get_if<double>(&value.content())) json += decimal(*fraction);  // As in CSV.
  if (const auto* truth = std::get_if<bool>(&value.content())) json += *truth ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value.content())) append_json_string(json, *text);
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

std::string json_value(const Value& value) {
  std::string json;
  append_json_value(json, value);
  return json;
}

JsonObject& JsonObject::add(std::string_view key, const Value& value) {
  append_json_value(add_key(key), value);
  return *this;
}

JsonObject& JsonObject::add_text(std::string_view key, std::string_view text) {
  append_json_string(add_key(key), text);
  return *this;
}

JsonObject& JsonObject::add_json(std::string_view key, std::string_view json) {
  add_key(key) += json;
  return *this;
}

std::string JsonObject::json() const { return fmt::format("{{{}}}", members_); }

std::string& JsonObject::add_key(std::string_view key) {
  constexpr std::size_t usual_size = 512;  // A trace has millions of objects, which would each grow several times.
  if (members_.capacity() < usual_size) members_.reserve(usual_size);
  if (!members_.empty()) members_ += ',';
  append_json_string(members_, key);
  return members_ += ':';
}

JsonFile::JsonFile(std::ostream& out, std::string_view first_key, const Value& first_value) : out_(out) {
  out_ << "{\n  " << json_string(first_key) << ": " << json_value(first_value);
}

void JsonFile::begin_list(std::string_view key) {
  out_ << ",\n  " << json_string(key) << ": [";
  is_list_empty_ = true;
}

void JsonFile::add(std::string_view json) {
  out_ << (is_list_empty_ ? "\n    " : ",\n    ") << json;
  is_list_empty_ = false;
}

void JsonFile::end_list() { out_ << (is_list_empty_ ? "]" : "\n  ]"); }

void JsonFile::finish() { out_ << "\n}\n"; }

void write_json(std::ostream& out, const std::vector<NamedTable>& tables) {
  JsonFile file(out, "version", Value(std::int64_t{1}));
  std::string line;
  for (const auto& [name, table] : tables) {
    // Keys are most of a row, so each is escaped only once.
    std::vector<std::string> keys;
    for (const std::string_view key : table.names()) keys.push_back((keys.empty() ? "" : ",") + json_string(key) + ':');
    file.begin_list(name);
    for (std::size_t row = 0; row < table.size(); ++row) {
      line = '{';
      for (std::size_t column = 0; column < keys.size(); ++column) {
        append_json_value(line += keys[column], table.at(row, column));
      }
      file.add(line += '}');
    }
    file.end_list();
  }
  file.finish();
}

}  // namespace kstat::render
