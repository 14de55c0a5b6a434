/* Finds libkstat.so for calls that do not come through Kokkos, and loads it if the user asks for it. */
#ifndef KSTAT_DETAIL_LIBRARY_H
#define KSTAT_DETAIL_LIBRARY_H

/* NOLINTBEGIN(concurrency-*, modernize-*): this header is also C. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lookup.h"

/* The tools that --kokkos-tools-libs names, or its older spelling, else those in the environment. May be null. */
static __inline__ __attribute__((unused)) const char* kstat_detail_tools(char* argument, size_t capacity) {
  FILE* const arguments = fopen("/proc/self/cmdline", "re");
  const char* tools = KSTAT_DETAIL_NULL;
  size_t size = 0;
  int next;
  while (arguments && !tools && (next = fgetc(arguments)) != EOF) {
    if (size + 1 < capacity) memset(argument + size++, next, 1);
    if (next != 0) continue;
    argument[size] = 0;
    size = 0;
    if (!strncmp(argument, "--kokkos-tools-lib", strlen("--kokkos-tools-lib"))) tools = strchr(argument, '=');
  }
  if (arguments) fclose(arguments);
  return tools ? tools + 1 : getenv("KOKKOS_TOOLS_LIBS");
}

/* Loads the first of those tools, but only if it is kstat: another may not expect to load so. */
static __inline__ __attribute__((unused)) void* kstat_detail_find(const char* name) {
  void* (*const load)(const char*, int) = &kstat_detail_dlopen;
  void* const found = kstat_detail_look_up(name);
  char argument[4096];
  const char* const tools = found ? KSTAT_DETAIL_NULL : kstat_detail_tools(argument, sizeof(argument));
  char path[4096] = {0};
  const char* slash;
  if (!tools || !load || strcspn(tools, ";") >= sizeof(path)) return found;
  memcpy(path, tools, strcspn(tools, ";"));
  slash = strrchr(path, '/');
  if (!strncmp(slash ? slash + 1 : path, "libkstat.so", strlen("libkstat.so"))) load(path, RTLD_NOW | RTLD_GLOBAL);
  return kstat_detail_look_up(name);
}
/* NOLINTEND(concurrency-*, modernize-*) */

#endif
