#include "tool/program.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

#include <csignal>
#include <cstdint>
#include <initializer_list>

namespace kstat::tool {

// The loader fills this in for debuggers, but only where it started the program.
bool is_static_program() noexcept { return _r_debug.r_version == 0; }

// Only the kernel's frame for a handler resumes at an instruction, and not after a call. After a crash the unwinder
// must not get that far, since it would read the bad address. So it stops at the code that returns from a crash's
// handler.
bool is_in_signal_handler() noexcept {
  struct Search {
    std::uintptr_t restorer = 0;
    int frames_left = 40;
    int is_found = 0;
  } search;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_restorer != nullptr) search.restorer = reinterpret_cast<std::uintptr_t>(action.sa_restorer);
  }
  const auto visit = [](_Unwind_Context* frame, void* data) {
    auto& [restorer, frames_left, is_found] = *static_cast<Search*>(data);
    if (_Unwind_GetIPInfo(frame, &is_found) == restorer && restorer != 0) is_found = 1;
    return is_found != 0 || --frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return search.is_found != 0;
}

bool is_in_loader(const void* code) noexcept {
  Dl_info place{};
  return dladdr(code, &place) != 0 && reinterpret_cast<std::uintptr_t>(place.dli_fbase) == _r_debug.r_ldbase;
}

}  // namespace kstat::tool
