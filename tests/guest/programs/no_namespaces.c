// Preloaded, it uses up the loader's namespaces, so that the library can have no twin, as on a glibc before 2.34.
#define _GNU_SOURCE
#include <dlfcn.h>

__attribute__((constructor)) static void use_up(void) {
  while (dlmopen(LM_ID_NEWLM, "libc.so.6", RTLD_NOW)) {
  }
}
