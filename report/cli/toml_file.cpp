#include "cli/toml_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "read/csv/text_file.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_toml_mib = 1;
// toml++ limits the nesting of brackets, but not that of a.b.c, and it walks nested tables by recursion.
constexpr std::ptrdiff_t most_dots = 4000;

std::string toml_text(const std::string& path) {
  // Reading a link to /dev/stdin would wait, or take a job's input.
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) throw Error(path + ": a pipe or a device; settings must be in a file");
  const std::string bytes = input::read_bytes(path, most_toml_mib);
  if (std::count(bytes.begin(), bytes.end(), '.') > most_dots) {
    throw Error(
        fmt::format("{}: more than {} dots, which is kstat's limit, since each may nest a table", path, most_dots));
  }
  return input::decoded(bytes, path);
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

// The parser says what it expected. This says what to do about the usual slips.
std::string_view toml_remedy(std::string_view description, std::string_view line) {
  const auto has = [](std::string_view text, std::string_view part) { return text.find(part) != text.npos; };
  if (has(description, "utf-8")) return "; save the file as UTF-8";
  if (line.substr(0, 7) == "<<<<<<<") return "; resolve this merge conflict";
  if (has(description, "escape sequence") || has(description, "unicode scalar")) return "; write / or \\\\ for a \\";
  for (const std::string_view space : input::spaces) {
    if (space.size() > 1 && has(line, space)) return "; this line has a no-break or invisible space";
  }
  if (has(description, "redefine") || has(description, "parsing string") || has(description, "header")) return "";
  return "; write key = \"text\" in straight quotes, or a number, true, false or [\"a\", \"b\"]";
}

std::optional<std::string> single_value(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* decimal = node.as_floating_point()) return fmt::to_string(decimal->get());
  return std::nullopt;
}

TomlEntry entry_of(std::string_view table, const toml::key& key, const toml::node& node) {
  using Kind = TomlEntry::Kind;
  const auto entry = [&](Kind kind, std::vector<std::string> values = {}) {
    return TomlEntry{std::string(table), std::string(key.str()), key.source().begin.line, kind, std::move(values)};
  };
  if (node.is_table()) return entry(Kind::table);
  if (const auto* flag = node.as_boolean()) return entry(Kind::flag, {flag->get() ? "true" : "false"});
  if (const auto value = single_value(node)) return entry(Kind::single, {*value});
  if (!node.is_array()) return entry(Kind::other);
  std::vector<std::string> values;
  for (const toml::node& element : *node.as_array()) {
    const auto value = single_value(element);
    if (!value) return entry(Kind::other);
    values.push_back(*value);
  }
  return entry(Kind::list, std::move(values));
}

}  // namespace

std::vector<TomlEntry> read_toml(const std::string& path) {
  const std::string text = toml_text(path);
  toml::table top;
  try {
    top = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw Error(fmt::format("{}:{}: not TOML: {}{}", path, line, error.description(),
                            toml_remedy(error.description(), line_of(text, line))));
  }
  std::vector<TomlEntry> entries;
  for (const auto& [key, node] : top) {
    entries.push_back(entry_of("", key, node));
    if (!node.is_table()) continue;
    for (const auto& [inner_key, inner] : *node.as_table()) entries.push_back(entry_of(key.str(), inner_key, inner));
  }
  std::stable_sort(entries.begin(), entries.end(), [](auto& a, auto& b) { return a.line < b.line; });
  return entries;
}

}  // namespace kstat
