/* Usage: two_plugins ACTIONS. A small letter is for ./a.so and a capital for ./b.so; `q` ends with _exit. */
#include <ctype.h>
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char** argv) {
  void* const plugins[] = {dlopen("./a.so", RTLD_NOW), dlopen("./b.so", RTLD_NOW)};
  if (argc != 2 || !plugins[0] || !plugins[1]) return 2;
  for (const char* action = argv[1]; *action; ++action) {
    if (*action == 'q') _exit(0);
    ((void (*)(char))dlsym(plugins[isupper(*action) != 0], "act"))((char)tolower(*action));
  }
  return 0;
}
