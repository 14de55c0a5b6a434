/* Loads a tool as Kokkos does, launches once, and prints which of its arguments the tool has as callbacks. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef LOCAL_BYTES
static __thread volatile char local[LOCAL_BYTES];
void* touch(void* unused) { return local[0] = 1, unused; }
#endif

int main(int argc, char** argv) {
#ifdef PLUGIN /* A thread uses the thread-local data of this file as a shared library, and ends. */
  pthread_t thread;
  if (pthread_create(&thread, NULL, dlsym(dlopen(PLUGIN, RTLD_NOW), "touch"), NULL) || pthread_join(thread, NULL))
    return 3;
#endif
  const char* const path = getenv("KOKKOS_TOOLS_LIBS");
  void* const tool = path ? dlopen(path, RTLD_NOW | RTLD_GLOBAL) : NULL;
  char settings[256] = {1};
  uint64_t id = 0;
  if (path && !tool) return 2;
  for (int i = 1; tool && i < argc; ++i) {
    if (dlsym(tool, argv[i])) puts(argv[i]);
  }
  if (tool) {
    void (*const request)(size_t, size_t, void*, size_t, void*) = dlsym(tool, "kokkosp_request_values");
    ((void (*)(int, uint64_t, uint32_t, void*))dlsym(tool, "kokkosp_init_library"))(0, 20211015, 0, NULL);
    ((void (*)(uint32_t, void*))dlsym(tool, "kokkosp_request_tool_settings"))(1, settings);
    if (request) request(7, 0, NULL, 0, NULL);
    ((void (*)(const char*))dlsym(tool, "kokkosp_push_profile_region"))("step");
    ((void (*)(const char*, uint32_t, uint64_t*))dlsym(tool, "kokkosp_begin_parallel_for"))("work", 0, &id);
    ((void (*)(uint64_t))dlsym(tool, "kokkosp_end_parallel_for"))(id);
    ((void (*)(void))dlsym(tool, "kokkosp_finalize_library"))();
  }
  puts("done");
  return 0;
}
