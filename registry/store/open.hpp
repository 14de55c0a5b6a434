// Opens a file that may be anything, and makes sure that reading its tables will end.
#pragma once

#include <set>
#include <string>

#include "store/sqlite.hpp"

namespace kstat {

struct Checked {
  Database database;
  // Those of its format that have rows. A user's own table may have the name of a later format's.
  std::set<std::string> tables;
};

// Throws an Error that names the file and says why it is not a database that this kstat can read.
Checked open_checked(const std::string& path);

[[noreturn]] void throw_damaged(const std::string& path, const std::string& cause);

}  // namespace kstat
