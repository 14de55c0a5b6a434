#include "store/sqlite_library.hpp"

#include <dlfcn.h>

#include "support/error.hpp"

namespace kstat {
namespace {

// SQLite calls its own functions through the symbol table, so it must prefer them to the application's. A sanitizer
// would end the process for that request.
int load_flags() {
  const auto present = [](const char* symbol) { return dlsym(RTLD_DEFAULT, symbol) != nullptr; };
  const bool deep = present("sqlite3_open_v2") && !present("__sanitizer_set_report_path");
  return RTLD_NOW | RTLD_LOCAL | (deep ? RTLD_DEEPBIND : 0);
}

// The handle stays open for the life of the process, since the last save happens as it exits.
SqliteLibrary load() {
  const int flags = load_flags();
  void* handle = dlopen(KSTAT_SQLITE_PATH, flags);
  if (handle == nullptr) handle = dlopen("libsqlite3.so.0", flags);
#ifdef __GLIBC__
  // conda-forge's SQLite needs ICU, and that needs a newer C++ runtime than the application may have loaded.
  if (handle == nullptr) handle = dlmopen(LM_ID_NEWLM, KSTAT_SQLITE_PATH, RTLD_NOW);
#endif
  if (handle == nullptr) throw Error(std::string("cannot load SQLite: ") + dlerror());  // NOLINT(concurrency-*)
  const auto find = [&](const char* name) {
    void* const function = dlsym(handle, name);
    if (function == nullptr) throw Error(std::string("this SQLite is too old: it lacks ") + name);
    return function;
  };
#define KSTAT_FIND(name) reinterpret_cast<decltype(&sqlite3_##name)>(find("sqlite3_" #name)),
  return {KSTAT_SQLITE_FUNCTIONS(KSTAT_FIND)};
#undef KSTAT_FIND
}

}  // namespace

const SqliteLibrary& sqlite() {
  static const SqliteLibrary library = load();
  return library;
}

}  // namespace kstat
