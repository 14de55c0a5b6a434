// Finds libkstat.so for calls that do not come through Kokkos, and loads it if the environment asks for it.
#ifndef KSTAT_DETAIL_LIBRARY_HPP
#define KSTAT_DETAIL_LIBRARY_HPP

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>

#include "describe.hpp"
#include "lookup.hpp"

// NOLINTBEGIN(misc-*, readability-*)
extern "C" {
static void* kstat_detail_dlopen(const char*, int) __attribute__((weakref("dlopen")));
}
// NOLINTEND(misc-*, readability-*)

namespace kstat::detail {

using BeginLaunch = std::uint64_t(const char* label, const void* record);
using EndLaunch = void(std::uint64_t launch_id);

struct Library {
  BeginLaunch* begin_launch;
  EndLaunch* end_launch;
};

// Loads the first tool that KOKKOS_TOOLS_LIBS names, but only if it is kstat: another may not expect to load so.
inline void load_library() noexcept {
  const char* const tools = std::getenv("KOKKOS_TOOLS_LIBS");  // NOLINT(concurrency-mt-unsafe)
  auto* const open = &kstat_detail_dlopen;
  if (tools == nullptr || open == nullptr) return;
  char path[4096]{};
  const std::size_t size = std::strcspn(tools, ";");
  if (size >= sizeof(path)) return;
  std::memcpy(path, tools, size);
  const char* const slash = std::strrchr(path, '/');
  if (std::strstr(slash != nullptr ? slash : path, "libkstat") != nullptr) open(path, RTLD_NOW | RTLD_GLOBAL);
}

// Looked up once, at the first launch.
KSTAT_DETAIL_HIDDEN inline const Library& library() noexcept {
  static const Library found = [] {
    if (look_up<BeginLaunch>("kstat_begin_launch") == nullptr) load_library();
    return Library{look_up<BeginLaunch>("kstat_begin_launch"), look_up<EndLaunch>("kstat_end_launch")};
  }();
  return found;
}

}  // namespace kstat::detail

#endif
