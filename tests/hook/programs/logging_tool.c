/* A Kokkos tool that prints each event. Its IDs are its own, and one of its callbacks calls another. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
  char name[64];
} Space;
typedef struct {
  void (*fence)(uint32_t);
  void* padding[31];
} Actions;

static uint64_t next_id = 1000;

/* clang-format off */
void kokkosp_init_library(int n, uint64_t v, uint32_t c, void* d) { printf("init %d %lu %u %p\n", n, v, c, d); }
void kokkosp_finalize_library(void) { puts("finalize"); }
void kokkosp_parse_args(int n, char** words) { printf("arguments %d %s\n", n, words[n - 1]); }
void kokkosp_begin_parallel_for(const char* s, uint32_t d, uint64_t* id) { printf("begin %s %u %lu\n", s, d, *id = next_id++); }
void kokkosp_begin_parallel_reduce(const char* s, uint32_t d, uint64_t* id) { kokkosp_begin_parallel_for(s, d, id); }
void kokkosp_end_parallel_for(uint64_t id) { printf("end %lu\n", id); }
void kokkosp_end_parallel_reduce(uint64_t id) { kokkosp_end_parallel_for(id); }
void kokkosp_mark_kernel_static_info(uint64_t id, const uint64_t* size) { printf("size %lu %lu\n", id, *size); }
void kokkosp_push_profile_region(const char* s) { printf("push %s\n", s); }
void kokkosp_pop_profile_region(void) { puts("pop"); }
void kokkosp_allocate_data(Space m, const char* s, const void* p, uint64_t n) { printf("new %s %s %d %lu\n", m.name, s, !p, n); }
void kokkosp_deallocate_data(Space m, const char* s, const void* p, uint64_t n) { printf("free %s %s %d %lu\n", m.name, s, !p, n); }
void kokkosp_create_profile_section(const char* s, uint32_t* id) { printf("create %s %u\n", s, *id = (uint32_t)next_id++); }
void kokkosp_start_profile_section(uint32_t id) { printf("start %u\n", id); }
void kokkosp_stop_profile_section(uint32_t id) { printf("stop %u\n", id); }
void kokkosp_destroy_profile_section(uint32_t id) { printf("destroy %u\n", id); }
void kokkosp_profile_event(const char* s) { printf("event %s\n", s); }
void kokkosp_begin_deep_copy(Space a, const char* to, const void* p, Space b, const char* from, const void* q, uint64_t n) {
  printf("copy %s %s %s %s %d %lu\n", a.name, to, b.name, from, p == q, n);
}
void kokkosp_end_deep_copy(void) { puts("copied"); }
void kokkosp_begin_fence(const char* s, uint32_t d, uint64_t* id) { printf("fence %s %u %lu\n", s, d, *id = next_id++); }
void kokkosp_end_fence(uint64_t id) { printf("fenced %lu\n", id); }
void kokkosp_declare_metadata(const char* key, const char* value) { printf("metadata %s %s\n", key, value); }
void kokkosp_provide_tool_programming_interface(uint32_t n, Actions actions) { printf("actions %u %d\n", n, !actions.fence); }
#ifndef WANTS_FENCES
void kokkosp_request_tool_settings(uint32_t n, bool* fence) { printf("settings %u\n", n); *fence = false; }
#endif
/* clang-format on */
