// A TOML file as a list of its keys. Only toml_file.cpp knows the parser.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kstat {

struct TomlEntry {
  // A list holds texts and numbers. `other` is a date, a time, or any other list.
  enum class Kind { table, flag, single, list, other };

  std::string table;  // Empty at the top level.
  std::string key;
  std::size_t line = 0;
  Kind kind = Kind::other;
  std::vector<std::string> values;  // As on a command line.
};

// The keys of the top level and of its tables, in the file's order. Throws Error with the line and the cause.
std::vector<TomlEntry> read_toml(const std::string& path);

}  // namespace kstat
