#include "render/units.hpp"

#include <doctest/doctest.h>

namespace kstat::render {
namespace {

TEST_CASE("numbers are grouped in threes and an unknown is empty") {
  CHECK(grouped(0) == "0");
  CHECK(grouped(999) == "999");
  CHECK(grouped(52'310) == "52,310");
  CHECK(grouped(1'000'000) == "1,000,000");
  CHECK(grouped_signed(-1377) == "-1,377");
  CHECK(grouped_signed(-377) == "-377");
  CHECK(grouped(std::nullopt).empty());
}

TEST_CASE("a counted noun takes its plural") {
  CHECK(counted(1, "shared library") == "1 shared library");
  CHECK(counted(2, "shared library") == "2 shared libraries");
  CHECK(counted(2, "copy") == "2 copies");
  CHECK(counted(2, "launch") == "2 launches");
}

TEST_CASE("a duration has three digits also where rounding carries") {
  CHECK(duration(999) == "999 ns");
  CHECK(duration(9'996) == "10.0 µs");
  CHECK(duration(999'600) == "1.00 ms");
  CHECK(duration(310'000'000) == "310 ms");
  CHECK(duration(1'920'000'000) == "1.92 s");
  CHECK(duration(604'800'000'000'000) == "604,800 s");
  CHECK(duration(std::nullopt).empty());
}

TEST_CASE("a share is 0% only for none and 100% only for all") {
  CHECK(share(0, 10) == "0%");
  CHECK(share(1, 1000) == "<1%");
  CHECK(share(16'200, 52'310) == "31%");
  CHECK(share(999, 1000) == ">99%");
  CHECK(share(7, 7) == "100%");
}

}  // namespace
}  // namespace kstat::render
