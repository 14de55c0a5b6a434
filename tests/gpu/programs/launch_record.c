/* Stands in for a GPU run: it tells the library of one launch of the record that the macro RECORD names. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

extern const char RECORD[];

int main(void) {
  void* tool = dlopen(getenv("KOKKOS_TOOLS_LIBS"), RTLD_NOW);
  void (*start)(int, uint64_t, uint32_t, void*) = dlsym(tool, "kokkosp_init_library");
  uint64_t (*begin)(const char*, const void*) = dlsym(tool, "kstat_begin_launch");
  void (*end)(uint64_t) = dlsym(tool, "kstat_end_launch");
  void (*finalize)(void) = dlsym(tool, "kokkosp_finalize_library");
  start(0, 20211015, 0, NULL);
  end(begin("curve", RECORD));
  finalize();
}
