// One file of a program: a function ENTRY with one kernel of PAYLOAD bytes. With MAIN it also has a main, which calls
// `other` too.
#include <Kokkos_Core.hpp>

#ifndef ENTRY
#define ENTRY other
#define PAYLOAD 8
#endif

namespace {
struct Local {
  char bytes[PAYLOAD];
  void operator()(int /*i*/) const {}
};
}  // namespace

void ENTRY() { Kokkos::parallel_for("local", 1, Local{}); }

#ifdef MAIN
void other();

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double*> made_by_kokkos("values", 1);
  ENTRY();
  other();
}
#endif
