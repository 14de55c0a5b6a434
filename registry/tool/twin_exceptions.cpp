// The C++ runtime keeps the exceptions in flight in a thread-local variable, which the twin must not touch. The linker
// sends the runtime's requests for it here.
#include <array>

#include "tool/saving/twin.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

void* __real___cxa_get_globals() noexcept;

void* __wrap___cxa_get_globals() noexcept {
  static std::array<void*, 4> exceptions{};  // The ABI's __cxa_eh_globals takes three words at most.
  return kstat::tool::is_twin() ? exceptions.data() : __real___cxa_get_globals();
}

void* __wrap___cxa_get_globals_fast() noexcept { return __wrap___cxa_get_globals(); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
