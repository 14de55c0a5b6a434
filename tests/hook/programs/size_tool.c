/* A Kokkos tool that knows only the callback of Kokkos PR #6844. It prints LABEL=SIZE for each record that it gets. */
#include <inttypes.h>
#include <stdio.h>

static char label[256];
static uint64_t last_id = 0;

void kokkosp_begin_parallel_for(const char* name, uint32_t device, uint64_t* id) {
  (void)device;
  snprintf(label, sizeof(label), "%s", name);
  *id = last_id += 7;
}

void kokkosp_end_parallel_for(uint64_t id) { (void)id; }

void kokkosp_mark_kernel_static_info(uint64_t id, const void* info) {
  fprintf(stderr, "%s=%" PRIu64 "\n", id == last_id ? label : "wrong ID", *(const uint64_t*)info);
}
