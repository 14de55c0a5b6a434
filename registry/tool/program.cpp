#include "tool/program.hpp"

#include <fcntl.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "support/process.hpp"

// glibc exports its list of open streams, but no header declares it.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
extern __attribute__((visibility("default"))) FILE* _IO_list_all;
__attribute__((visibility("default"))) void _IO_list_lock();
__attribute__((visibility("default"))) void _IO_list_unlock();
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace kstat::tool {
namespace {

// As after fopen, or the opening of an ofstream.
bool belongs_to_other_stream(int descriptor) {
  bool found = false;
  _IO_list_lock();
  for (const FILE* stream = _IO_list_all; stream != nullptr; stream = stream->_chain) {
    found = found || (stream != stderr && stream->_fileno == descriptor);
  }
  _IO_list_unlock();
  return found;
}

}  // namespace

// The loader fills this in for debuggers, but only where it started the program.
bool is_static_program() noexcept { return _r_debug.r_version == 0; }

// A descriptor that closes at exec cannot have been inherited.
bool has_stderr() noexcept {
  static const bool has = [] {
    const int flags = fcntl(STDERR_FILENO, F_GETFD);
    const bool is_inherited = flags < 0 ? errno != EBADF : flags != FD_CLOEXEC;
    return is_inherited && environment(no_stderr_variable) != "1" && !belongs_to_other_stream(STDERR_FILENO);
  }();
  return has;
}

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
