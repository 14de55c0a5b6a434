#include "render/marked_lines.hpp"

#include <doctest/doctest.h>

namespace kstat::test {
namespace {

// The expected values are what src/fingerprints.ts of github/codeql-action 4.36 gave for this text.
TEST_CASE("a line has upload-sarif's fingerprint, and its columns count UTF-16 units") {
  const std::string hundred(100, 'x');
  const std::vector<render::MarkedLine> lines =
      render::marked_lines("\tf(\"é😀\"); \r\n\r" + hundred + '\n' + hundred + "y\nend");
  REQUIRE(lines.size() == 5);
  CHECK(lines[0].fingerprint == "cbc3620aaa9f1fb8:1");
  CHECK(lines[1].fingerprint == "2b893b0722902a2a:1");
  CHECK(lines[2].fingerprint == "52b56201ffb58620:1");
  CHECK(lines[3].fingerprint == "52b56201ffb58620:2");
  CHECK(lines[4].fingerprint == "43b6461eda086fe2:1");
  CHECK(lines[0].start_column == 2);
  CHECK(lines[0].end_column == 11);
  CHECK(lines[1].start_column < lines[1].end_column);
}

}  // namespace
}  // namespace kstat::test
