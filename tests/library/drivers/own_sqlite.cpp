// Makes the driver an application that exports a SQLite of its own. Any call of it ends the process. SQLite itself
// calls all but the first, through the symbol table.
#include "script.hpp"

#define OWN(name) \
  extern "C" __attribute__((visibility("default"))) void name() { driver::require(false, "kstat called my " #name); }

OWN(sqlite3_open_v2)

// A sanitizer forbids the loader's flag that keeps a library's calls inside it.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
OWN(sqlite3_exec)
OWN(sqlite3_initialize)
OWN(sqlite3_mutex_enter)
OWN(sqlite3_free)
#endif
