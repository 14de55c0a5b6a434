/* Finds a loaded tool's entry points at run time, so that a program has no link dependency. */
#ifndef KSTAT_DETAIL_LOOKUP_H
#define KSTAT_DETAIL_LOOKUP_H

/* NOLINTBEGIN(misc-*, modernize-*, readability-*): this header is also C. */
#ifdef __cplusplus
#define KSTAT_DETAIL_NULL nullptr
extern "C" {
#else
#define KSTAT_DETAIL_NULL ((void*)0)
#endif

/* Before glibc 2.34 these live in libdl, which the program need not link. A weak reference is null then. */
static void* kstat_detail_dlsym(void*, const char*) __attribute__((weakref("dlsym"), unused));
static void* kstat_detail_dlopen(const char*, int) __attribute__((weakref("dlopen"), unused));

/* Kokkos loads its tool with RTLD_GLOBAL, so the default scope, a null handle, holds the tool's symbols. */
static __inline__ __attribute__((unused)) void* kstat_detail_look_up(const char* name) {
  void* (*const find)(void*, const char*) = &kstat_detail_dlsym;
  return find ? find(KSTAT_DETAIL_NULL, name) : KSTAT_DETAIL_NULL;
}

#ifdef __cplusplus
}
#endif
/* NOLINTEND(misc-*, modernize-*, readability-*) */

#endif
