/* Finds libkstat.so for calls that do not come through Kokkos, and loads it if the environment asks for it. */
#ifndef KSTAT_DETAIL_LIBRARY_H
#define KSTAT_DETAIL_LIBRARY_H

/* NOLINTBEGIN(concurrency-*, modernize-*): this header is also C. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "lookup.h"

/* Loads the first tool that KOKKOS_TOOLS_LIBS names, but only if it is kstat: another may not expect to load so. */
static __inline__ __attribute__((unused)) void* kstat_detail_find(const char* name) {
  void* (*const load)(const char*, int) = &kstat_detail_dlopen;
  void* const found = kstat_detail_look_up(name);
  const char* const tools = getenv("KOKKOS_TOOLS_LIBS");
  char path[4096] = {0};
  const char* slash;
  if (found || !tools || !load || strcspn(tools, ";") >= sizeof(path)) return found;
  memcpy(path, tools, strcspn(tools, ";"));
  slash = strrchr(path, '/');
  if (!strncmp(slash ? slash + 1 : path, "libkstat.so", strlen("libkstat.so"))) load(path, RTLD_NOW | RTLD_GLOBAL);
  return kstat_detail_look_up(name);
}
/* NOLINTEND(concurrency-*, modernize-*) */

#endif
