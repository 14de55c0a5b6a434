#include "read/csv/cell.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cstdio>
#include <random>

namespace kstat::input {
namespace {

Cell cell(const std::string& text, DecimalMark mark = DecimalMark::point) { return {"f:2: n", text, mark}; }

TEST_CASE("a whole number reads the same however its digits are grouped") {
  for (const char* text : {"32768", "32,768", "32 768", "32\u00A0768", "32_768", "32'768", "+32768", "32768.0",
                           "32.768,00", "32,768.00", "3.2768E+04", "032768", " 32768 "}) {
    CAPTURE(text);
    CHECK(cell(text).whole() == 32768);
  }
  CHECK(cell("0").whole() == 0);
  CHECK(cell("0.000").whole() == 0);
  CHECK(cell("1.048.576", DecimalMark::unknown).whole() == 1048576);
  CHECK(cell("9223372036854775807").whole() == INT64_MAX);
}

TEST_CASE("a number with two readings is refused") {
  CHECK_THROWS_WITH(cell("1.000").whole(),
                    "f:2: n: '1.000' is ambiguous, as its point may mark thousands or a fraction; write 1000, or "
                    "1.0000 for the fraction");
  CHECK_THROWS(cell("1,024", DecimalMark::unknown).whole());
  CHECK_THROWS(cell("4.400", DecimalMark::unknown).decimal());
  CHECK_THROWS_WITH(cell("4 kB").bytes(), "f:2: n: '4 kB' could count in 1000s or in 1024s; give bytes, KiB or MiB");
  CHECK(cell("4.400").decimal() == 4.4);
  CHECK(cell("4,4", DecimalMark::unknown).decimal() == 4.4);
  CHECK(cell("0,125", DecimalMark::unknown).decimal() == 0.125);
}

TEST_CASE("what is no such number is refused with its cause") {
  CHECK_THROWS_WITH(cell("").whole(), "f:2: n: no value is given");
  CHECK_THROWS_WITH(cell("-1").whole(), "f:2: n: '-1' is negative");
  CHECK_THROWS_WITH(cell("1.5").whole(), "f:2: n: '1.5' is not a whole number");
  CHECK_THROWS_WITH(cell("9223372036854775808").whole(), "f:2: n: '9223372036854775808' is too large");
  CHECK_THROWS_WITH(cell("1e999").decimal(), "f:2: n: '1e999' is too large");
  for (const char* text : {"x", ".", "1e", "nan", "inf", "0x10", "12 34", "1,2,3", "1..2", "5%", "1 000,000.5"}) {
    CAPTURE(text);
    CHECK_THROWS(cell(text).decimal());
    CHECK_THROWS(cell(text).bytes());
  }
}

TEST_CASE("sizes take binary units") {
  CHECK(cell("512 B").bytes() == 512);
  CHECK(cell("4KiB").bytes() == 4096);
  CHECK(cell("1.5 kib").bytes() == 1536);
  CHECK(cell("2 MiB").bytes() == 2097152);
  CHECK_THROWS(cell("0.1 KiB").bytes());
}

TEST_CASE("a word is found in any letter case") {
  CHECK(cell("Force Global").one_of({Hint::light, Hint::force_global}) == Hint::force_global);
  CHECK(cell("HIP").word({"cuda", "hip"}) == "hip");
  CHECK_THROWS_WITH(cell("x\n").word({"cuda", "hip"}), "f:2: n: 'x\\n' is not one of cuda, hip");
}

TEST_CASE("a pattern that could match nothing for its quotes or its encoding is refused") {
  for (const char* text : {"flux", "f'", "copy 'a'", "copy \"a\"", "copy “a”", "?a?", "flüx"})
    CHECK(cell(text).pattern() == text);
  for (const char* text : {"'flux", "“flux", "flux”", "flux\"", "\"flux\"", "fl\xFCx"})
    CHECK_THROWS(cell(text).pattern());
}

TEST_CASE("numbers that the C library prints are read back exactly") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::uint64_t whole = random() >> (1 + random() % 63);
    CHECK(cell(std::to_string(whole)).whole() == whole);
    const double decimal = static_cast<double>(whole) / 7e9;
    std::array<char, 40> text{};
    std::snprintf(text.data(), text.size(), "%.17g", decimal);
    CHECK(cell(text.data()).decimal() == decimal);
  }
}

}  // namespace
}  // namespace kstat::input
