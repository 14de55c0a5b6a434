// Usage: launcher LABEL COUNT [wait]. Launches one kernel that often. With `wait` it then never ends.
#include <unistd.h>

#include <Kokkos_Core.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const Kokkos::ScopeGuard kokkos;
  for (int left = std::stoi(argv[2]); left > 0; --left) Kokkos::parallel_for(argv[1], 1, KOKKOS_LAMBDA(int){});
  if (argc == 3) return 0;
  for (;;) pause();
}
