// The linker sends these calls of the library, and of its C++ runtime, here.
#include <array>

#include "tool/saving/twin.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

void* __real___cxa_get_globals() noexcept;

// The runtime keeps the exceptions in flight in a thread-local variable, which the twin must not touch.
void* __wrap___cxa_get_globals() noexcept {
  static std::array<void*, 4> exceptions{};  // The ABI's __cxa_eh_globals takes three words at most.
  return kstat::tool::is_twin() ? exceptions.data() : __real___cxa_get_globals();
}

void* __wrap___cxa_get_globals_fast() noexcept { return __wrap___cxa_get_globals(); }

// No static variable is destroyed. Events can come later, and exit may be called with the heap half changed.
int __wrap___cxa_atexit(void (* /*destroy*/)(void*), void* /*variable*/, void* /*module*/) noexcept { return 0; }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
