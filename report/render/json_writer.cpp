#include "render/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

// Only these two mean anything in a script element, and C++ names are full of other `<`.
bool opens_tag(std::string_view text) {
  return text.size() > 1 && text[0] == '<' && (text[1] == '/' || text[1] == '!');
}

// Whether RapidJSON's escapes are all that it needs. True of nearly every text, which then takes no second pass.
bool is_plain(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (static_cast<unsigned char>(text.front()) > '~' || opens_tag(text)) return false;
  }
  return true;
}

// JSON allows more in a string than a script element or a terminal does, and RapidJSON lets bad bytes through.
std::string made_safe(std::string_view json) {
  std::string safe;
  while (!json.empty()) {
    const Character character = first_character(json);
    if (opens_tag(json) || !character.valid || is_control(character.code)) {
      safe += fmt::format("\\u{:04x}", std::uint32_t{character.code});
    } else {
      safe += json.substr(0, character.size);
    }
    json.remove_prefix(character.size);
  }
  return safe;
}

void append(rapidjson::StringBuffer& buffer, std::string_view text) {
  std::copy(text.begin(), text.end(), buffer.Push(text.size()));
}

}  // namespace

JsonLine& JsonLine::begin_object() {
  writer_.StartObject();
  return *this;
}

JsonLine& JsonLine::end_object() {
  writer_.EndObject();
  return *this;
}

JsonLine& JsonLine::key(std::string_view name) { return text(name); }

JsonLine& JsonLine::text(std::string_view content) {
  const std::size_t start = buffer_.GetSize();
  writer_.String(content.empty() ? "" : content.data(), static_cast<rapidjson::SizeType>(content.size()));
  if (is_plain(content)) return *this;
  const std::size_t size = buffer_.GetSize() - start;
  const std::string safe = made_safe({buffer_.GetString() + start, size});
  buffer_.Pop(size);
  append(buffer_, safe);
  return *this;
}

JsonLine& JsonLine::value(const Value& value) {
  if (std::holds_alternative<std::monostate>(value.content())) writer_.Null();
  if (const auto* number = std::get_if<std::int64_t>(&value.content())) writer_.Int64(*number);
  if (const auto* fraction = std::get_if<double>(&value.content())) verbatim(decimal(*fraction));  // As in CSV.
  if (const auto* truth = std::get_if<bool>(&value.content())) writer_.Bool(*truth);
  if (const auto* content = std::get_if<std::string>(&value.content())) text(*content);
  return *this;
}

// RapidJSON writes what comes before a value, but would copy the value itself byte by byte. It asks for the type only
// to check that a key is a string.
JsonLine& JsonLine::verbatim(std::string_view json) {
  writer_.RawValue("", 0, rapidjson::kStringType);
  append(buffer_, json);
  return *this;
}

const std::string& JsonLine::take() {
  taken_.assign(buffer_.GetString(), buffer_.GetSize());
  buffer_.Clear();
  writer_.Reset(buffer_);
  return taken_;
}

JsonFile::JsonFile(std::ostream& out) : out_(out) {
  writer_.SetIndent(' ', 2);
  writer_.StartObject();
}

void JsonFile::field(std::string_view name, const Value& value) {
  add(JsonLine().key(name));
  add(JsonLine().value(value));
}

void JsonFile::begin_list(std::string_view name) {
  add(JsonLine().key(name));
  writer_.StartArray();
}

void JsonFile::add(JsonLine& item) {
  writer_.RawValue("", 0, rapidjson::kStringType);
  out_ << item.take();
}

void JsonFile::end_list() { writer_.EndArray(); }

void JsonFile::finish() {
  writer_.EndObject();
  out_ << '\n';
}

}  // namespace kstat::render
