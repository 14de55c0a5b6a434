#include "tool/saving/twin.hpp"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <unistd.h>

#include <cstring>

#include "support/process.hpp"

namespace kstat::tool {
namespace {

bool this_is_twin = false;

bool is_under_valgrind() noexcept { return environment("LD_PRELOAD").find("vgpreload_core") != std::string_view::npos; }

#ifdef KSTAT_OWN_RUNTIME

// The program may free its environment at any time, so the twin has none.
void become_twin() noexcept {
  this_is_twin = true;
  environ = nullptr;
}

// Before 2.34 threads were a library of their own, and a second copy of that would take over the program's threads.
std::uintptr_t load_twin() noexcept {
  // Valgrind knows only one copy of a file, and would report false errors in the other.
  if (is_under_valgrind()) return 0;
  const char* const version = gnu_get_libc_version();
  Dl_info libc{};
  Dl_info self{};
  if (strverscmp(version, "2.34") < 0 || dladdr(version, &libc) == 0 || dladdr(&this_is_twin, &self) == 0) return 0;
  // The C library must match the loader, so it is named, and not searched for.
  void* const second_libc = dlmopen(LM_ID_NEWLM, libc.dli_fname, RTLD_NOW);
  Lmid_t space = LM_ID_BASE;
  if (second_libc == nullptr || dlinfo(second_libc, RTLD_DI_LMID, &space) != 0) return 0;
  void* const handle = dlmopen(space, self.dli_fname, RTLD_NOW);
  const link_map* twin = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, &twin) != 0) return 0;
  // The file may have been replaced. Its first page has the sizes of its segments, and its build ID.
  // NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers.
  if (std::memcmp(reinterpret_cast<const void*>(twin->l_addr), self.dli_fbase, 4096) != 0) return 0;
  const std::uintptr_t offset = twin->l_addr - reinterpret_cast<std::uintptr_t>(self.dli_fbase);
  reinterpret_cast<void (*)()>(reinterpret_cast<std::uintptr_t>(become_twin) + offset)();
  // NOLINTEND(performance-no-int-to-ptr)
  return offset;
}

#else

std::uintptr_t load_twin() noexcept { return 0; }

#endif

}  // namespace

bool is_twin() noexcept { return this_is_twin; }

bool is_under_checker() noexcept {
  return is_under_valgrind() || dlsym(RTLD_DEFAULT, "__sanitizer_set_report_path") != nullptr;
}

std::uintptr_t twin_offset() noexcept {
  static const std::uintptr_t offset = load_twin();
  return offset;
}

}  // namespace kstat::tool
