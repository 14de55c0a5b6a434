// Advice gives words, and no code, for a member that is marked hidden.
#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE_TEMPLATE("an init-capture and a member whose name is taken are hidden, and no other is", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
struct Base { double level, side; };
struct Tank : Base { double count, depth; double level() const; void fill(int count, double* out); };
void Tank::fill(int count, double* out) { Kokkos::parallel_for(count, [*this, out](int i) { out[i] = side; }); }
void copies(Base base, double* out) {
  for (int round = 0; round < 2; ++round) {
    const Base local = base;
    Kokkos::parallel_for(8, [copy = base, local, out, round](int i) { out[i] = copy.side + local.side + round; });
  }
})");
  for (const char* level : {"-O0", "-O2"}) {
    must(with_kokkos(Compiler::command, hook_flags() + Words{level, "-g", "-c", "app.cpp"}));
    must(kstat({"scan", "app.o", "-o", "app.db"}));
    CHECK_MESSAGE(must({"sqlite3", "app.db", "SELECT name FROM members WHERE is_hidden ORDER BY name"}).out ==
                      "copy\ncount\nlevel\n",
                  level);
  }
}

}  // namespace
}  // namespace kstat::test
