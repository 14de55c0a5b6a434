// Finds a loaded tool's entry points at run time, so that a hooked program has no link dependency.
#ifndef KSTAT_DETAIL_LOOKUP_HPP
#define KSTAT_DETAIL_LOOKUP_HPP

// Before glibc 2.34 dlsym lives in libdl, which the program need not link. A weak reference is null then.
// NOLINTBEGIN(misc-*, readability-*)
extern "C" {
static void* kstat_detail_dlsym(void*, const char*) __attribute__((weakref("dlsym")));
}
// NOLINTEND(misc-*, readability-*)

namespace kstat::detail {

// Kokkos loads its tool with RTLD_GLOBAL, so the default scope, a null handle, holds the tool's symbols.
template <class Function>
Function* look_up(const char* name) noexcept {
  auto* const find = &kstat_detail_dlsym;
  return find != nullptr ? reinterpret_cast<Function*>(find(nullptr, name)) : nullptr;
}

}  // namespace kstat::detail

#endif
