/* Steers kstat from inside a program, in C or C++. See docs/run.md.
 *
 * There is nothing to link. Without libkstat.so in the process a call does nothing, and under -DKSTAT_DISABLE it is
 * empty. The calls work before Kokkos::initialize too, if KOKKOS_TOOLS_LIBS or --kokkos-tools-libs names the
 * library. */
#ifndef KSTAT_KSTAT_H
#define KSTAT_KSTAT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is also C. */
enum kstat_request { KSTAT_PAUSE = 1, KSTAT_RESUME, KSTAT_FLUSH, KSTAT_RANGE_PUSH, KSTAT_RANGE_POP, KSTAT_MARKER };

#if defined(KSTAT_DISABLE) || !defined(__GNUC__) || !defined(__ELF__)

#define KSTAT_DETAIL_CALL static inline
#define KSTAT_DETAIL_SEND(request, text) ((void)(text))

#else

#include "detail/library.h"

#define KSTAT_DETAIL_CALL static __inline__ __attribute__((unused))
#define KSTAT_DETAIL_SEND(request, text) kstat_detail_send(request, text)

/* Each file looks for the library once, at its first call. */
KSTAT_DETAIL_CALL void kstat_detail_send(int request, const char* text) {
  static char absent;
  static void* entry;
  void* found = __atomic_load_n(&entry, __ATOMIC_ACQUIRE);
  void (*control)(int, const char*);
  if (found == &absent) return;
  if (!found) {
    found = kstat_detail_find("kstat_control");
    __atomic_store_n(&entry, found ? found : &absent, __ATOMIC_RELEASE);
    if (!found) return;
  }
  memcpy(&control, &found, sizeof(control));
  control(request, text);
}

#endif

/* For all threads of the process. They do not nest: one resume undoes any number of pauses. */
KSTAT_DETAIL_CALL void kstat_pause(void) { KSTAT_DETAIL_SEND(KSTAT_PAUSE, ""); }
KSTAT_DETAIL_CALL void kstat_resume(void) { KSTAT_DETAIL_SEND(KSTAT_RESUME, ""); }

/* Saves a snapshot, and returns when it is in place. */
KSTAT_DETAIL_CALL void kstat_flush(void) { KSTAT_DETAIL_SEND(KSTAT_FLUSH, ""); }

/* A region like Kokkos's, and on the same stack, but which only kstat and its bridges see. */
KSTAT_DETAIL_CALL void kstat_range_push(const char* name) { KSTAT_DETAIL_SEND(KSTAT_RANGE_PUSH, name); }
KSTAT_DETAIL_CALL void kstat_range_pop(void) { KSTAT_DETAIL_SEND(KSTAT_RANGE_POP, ""); }

/* A moment in the timeline and in the bridges. */
KSTAT_DETAIL_CALL void kstat_marker(const char* name) { KSTAT_DETAIL_SEND(KSTAT_MARKER, name); }
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#ifdef __cplusplus
namespace kstat {

/* A range that ends with its scope. */
class ScopedRange {
 public:
  explicit ScopedRange(const char* name) { kstat_range_push(name); }
  ScopedRange(const ScopedRange&) = delete;
  ScopedRange& operator=(const ScopedRange&) = delete;
  ~ScopedRange() { kstat_range_pop(); }
};

}  // namespace kstat
#endif

#endif
