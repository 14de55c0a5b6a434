#include <doctest/doctest.h>

#include "expected.hpp"

namespace kstat::test {
namespace {

TEST_CASE_TEMPLATE("kstat::launch reports a launch outside Kokkos, and KSTAT_DISABLE removes it", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  const Words compile = Words{Compiler::command, "-std=c++17", "-fno-rtti", "-fno-exceptions"} + strict_hook_flags() +
                        Words{"-I", build_path("include"), program("own_dispatch.cpp")};
  must(compile + Words{"-o", "app"});
  const Observed app = observe("./app", 2);
  CHECK(labelled(app.rows, "scale").at("functor_type") == "Scale");
  CHECK(rows_with(app.rows, "pattern", "scan").at(0).at("functor_size") == std::to_string(sizeof(void (*)())));

  must(compile + Words{"-DKSTAT_DISABLE", "-o", "disabled"});
  CHECK(must({"./disabled"}).out == app.out);
  CHECK(contains(read_file("app"), "kstat_begin_launch"));
  CHECK_FALSE(contains(read_file("disabled"), "kstat_begin_launch"));
}

TEST_CASE_TEMPLATE("record.h is C, and its record has 512 bytes with the functor's size first", Compiler, Gcc, Clang) {
  const Scratch scratch;
  write_file("record.c", R"(#include <kstat/record.h>
#include <stddef.h>
int main(void) { return !(sizeof(kstat_record) == 512 && offsetof(kstat_record, functor_size) == 0); }
)");
  must({Compiler::command, "-x", "c", "-std=c99", "-Wall", "-Wpedantic", "-Werror", "-I", build_path("include"),
        "record.c", "-o", "record"});
  CHECK(run({"./record"}).status == 0);
}

}  // namespace
}  // namespace kstat::test
