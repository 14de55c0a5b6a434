// The twin is this library, loaded a second time in a namespace of the loader's, where it has a C library and a SQLite
// of its own. So it never needs the program's malloc. Nor does the program's C library learn of its threads: that would
// make malloc lock, and then `exit` or `fork` in a signal handler can hang.
// glibc's own `exit` calls `free`, so it can still abort in a handler that interrupted malloc, as it can without kstat.
//
// The twin has its own copy of every static variable. Its threads must not call the program's code, nor use a
// thread-local variable, which the loader allocates with the program's malloc. Only one thread at a time may throw.
#pragma once

#include <cstdint>

namespace kstat::tool {

// Whether this code is the twin's.
bool is_twin() noexcept;

// Whether Valgrind or a sanitizer watches the program. Each has a malloc of its own.
bool is_under_checker() noexcept;

// The distance from this library to its twin, which the first call loads. Zero if there can be none.
std::uintptr_t twin_offset() noexcept;

// The same function in the twin, or else here.
template <class Function>
Function* in_twin(Function* function) noexcept {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<Function*>(reinterpret_cast<std::uintptr_t>(function) + twin_offset());
}

}  // namespace kstat::tool
