// SQLite, loaded privately. Kokkos opens its tool with RTLD_GLOBAL, so a libkstat.so that linked SQLite would lend
// SQLite's symbols to the application, and would itself call any copy that the application exports.
#pragma once

#include <sqlite3.h>

namespace kstat {

// clang-format off
#define KSTAT_SQLITE_FUNCTIONS(X) \
  X(config) X(open_v2) X(close) X(exec) X(errmsg) X(system_errno) X(limit) X(progress_handler) \
  X(prepare_v2) X(step) X(reset) X(finalize) X(bind_int64) X(bind_null) X(bind_text64) \
  X(column_name) X(column_value) X(value_type) X(value_int64) X(value_text) X(value_bytes)
// clang-format on

struct SqliteLibrary {
#define KSTAT_MEMBER(name) decltype(&sqlite3_##name) name;  // NOLINT(bugprone-macro-parentheses)
  KSTAT_SQLITE_FUNCTIONS(KSTAT_MEMBER)
#undef KSTAT_MEMBER
};

// Loads it at the first call. Throws Error if that fails.
const SqliteLibrary& sqlite();

}  // namespace kstat
