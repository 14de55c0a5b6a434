/* Passes every second launch to the next tool of the list, under IDs of its own. With no next tool, it ends the job. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void* next;
static uint64_t launches, next_id;

void kokkosp_init_library(int place, uint64_t version, uint32_t count, void* devices) {
  const char* name = strtok(strdup(getenv("KOKKOS_TOOLS_LIBS")), ";");
  for (int i = 0; name && i <= place; ++i) name = strtok(NULL, ";");
  if (!name || !(next = dlopen(name, RTLD_NOW | RTLD_GLOBAL))) exit(255);
  ((void (*)(int, uint64_t, uint32_t, void*))dlsym(next, "kokkosp_init_library"))(place + 1, version, count, devices);
}
void kokkosp_finalize_library(void) { ((void (*)(void))dlsym(next, "kokkosp_finalize_library"))(); }

void kokkosp_begin_parallel_for(const char* label, uint32_t device, uint64_t* id) {
  if ((*id = ++launches) % 2 == 1) return;
  ((void (*)(const char*, uint32_t, uint64_t*))dlsym(next, "kokkosp_begin_parallel_for"))(label, device, &next_id);
}
void kokkosp_end_parallel_for(uint64_t id) {
  if (id % 2 == 0) ((void (*)(uint64_t))dlsym(next, "kokkosp_end_parallel_for"))(next_id);
}
