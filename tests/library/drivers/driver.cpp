// Loads the tool as Kokkos does and runs a script, for events and faults that Kokkos itself cannot be made to produce.
// Usage: library_driver SCRIPT. Prints "done" if it gets to the end.
#include <cstdio>

#include "script.hpp"

int main(int argc, char* argv[]) {
  driver::require(argc == 2, "usage: library_driver SCRIPT");
  static const auto* const script = new std::vector<driver::Statement>(driver::parse(argv[1]));
  driver::run(*script, 0);
  std::puts("done");
}
