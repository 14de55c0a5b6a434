#include "harness/manual.hpp"

#include <doctest/doctest.h>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

std::string differences_in(const std::string& block) {
  return differences(examples_in("$ false\n```console\n" + block + "```\nProse.\n```cpp\nint code;\n```\n"));
}

TEST_CASE("a page's examples share one shell, and may differ in times and spacing") {
  CHECK(differences_in("$ size=12\n$ echo $size \\\n  bytes in 3 ms >&2\n  12   bytes in 1.50 s\n") == "");
  CHECK(differences_in("$ seq 5\n1\n...\n5\n$ false\n$ echo $?\n1\n") == "");
}

TEST_CASE("a page that differs from the real output is told by line") {
  CHECK(differences_in("$ echo 12 bytes\n13 bytes\n") ==
        "line 3: $ echo 12 bytes\nprinted:\n12 bytes\nnot:\n13 bytes\n");
  CHECK(differences_in("$ seq 2\n1\n") != "");
  CHECK(differences_in("$ seq 5\n...\n4\n") != "");
  CHECK(contains(differences_in("$ false\n"), "gave status 1"));
  CHECK(contains(differences_in("$ exit\n"), "ended the shell"));
  CHECK_THROWS(differences_in("no command\n"));
}

}  // namespace
}  // namespace kstat::test
