#include "render/text_table.hpp"

#include <doctest/doctest.h>

namespace kstat::render {
namespace {

TEST_CASE("a text is elided by characters, whatever its bytes") {
  CHECK(elided("é字🙂é字", 5) == "é字🙂é字");
  CHECK(elided("é字🙂🙂é字", 5) == "é字…é字");
  CHECK(elided("\x80"
               "abcdef\xf0",
               5) == "\uFFFDa…f\uFFFD");
}

}  // namespace
}  // namespace kstat::render
