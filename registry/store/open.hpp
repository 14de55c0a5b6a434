// Opens a file that may be anything, and makes sure that reading its tables will end.
#pragma once

#include "store/sqlite.hpp"

namespace kstat {

// Throws an Error that names the file and says why it is not a database that this kstat can read.
Database open_checked(const std::string& path);

[[noreturn]] void throw_damaged(const std::string& path, const std::string& cause);

}  // namespace kstat
