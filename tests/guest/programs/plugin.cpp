// A plugin that starts and ends its own Kokkos.
#include <Kokkos_Core.hpp>

extern "C" __attribute__((visibility("default"))) void act(char what) {
  if (what == 'i') Kokkos::initialize();
  if (what == 'l') Kokkos::parallel_for("work", 1, KOKKOS_LAMBDA(int){});
  if (what == 'f') Kokkos::finalize();
}
