// Preloaded into a program that has one thread. Its malloc takes no lock, so a call from another thread ends it.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/single_threaded.h>
#include <unistd.h>

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void __libc_free(void* block);

static void check(void) {
  if (gettid() != getpid()) _exit(66);
  if (!__libc_single_threaded) _exit(67);
}

void* malloc(size_t size) { return check(), __libc_malloc(size); }
void* calloc(size_t count, size_t size) { return check(), __libc_calloc(count, size); }
void* realloc(void* block, size_t size) { return check(), __libc_realloc(block, size); }
void free(void* block) { check(), __libc_free(block); }
