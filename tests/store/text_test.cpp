#include "support/text.hpp"

#include <doctest/doctest.h>
#include <iconv.h>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "profile/version.hpp"

namespace kstat::test {
namespace {

// The C library's opinion.
bool is_utf8(std::string text) {
  iconv_t converter = iconv_open("UTF-32LE", "UTF-8");
  std::string wide(4 * text.size() + 4, '\0');
  char* in = text.data();
  char* out = wide.data();
  std::size_t in_left = text.size();
  std::size_t out_left = wide.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return in_left == 0;
}

TEST_CASE("valid_utf8 changes exactly the texts that iconv rejects") {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::string text = awkward_text(random);
    CAPTURE(text);
    CHECK((valid_utf8(text) == text) == is_utf8(text));
    CHECK(is_utf8(valid_utf8(text)));
    CHECK(is_utf8(printable(text)));
  }
}

TEST_CASE("valid_utf8 puts one mark for each bad byte") {
  CHECK(valid_utf8("a\xe2\x82z") == "a\uFFFD\uFFFDz");
  CHECK(valid_utf8("\xed\xa0\x80é\xc0\x80") == "\uFFFD\uFFFD\uFFFDé\uFFFD\uFFFD");
  CHECK(valid_utf8("🙂\xf0") == "🙂\uFFFD");
  CHECK(valid_utf8({}).empty());
}

TEST_CASE("printable spells out what a terminal would act on") {
  CHECK(printable("a\nb\tc\r") == "a\\nb\\tc\\r");
  CHECK(printable("\x1b[2J\x7f") == "\\x1b[2J\\x7f");
  CHECK(printable("\xc2\x9b\xff") == "\\u009b\\xff");
  CHECK(printable("é字🙂 <b>") == "é字🙂 <b>");
}

TEST_CASE("a shell reads a quoted text back as one word") {
  std::mt19937 random(2);
  std::string script = "printf '%s\\0'";
  Words texts{"", "$(true)", "a b", "*", "~"};
  for (int i = 0; i < 200; ++i) texts.push_back(awkward_text(random));
  for (const std::string& text : texts) script += ' ' + shell_quoted(text);
  CHECK(split(must({"bash", "-c", script}).out, '\0') == texts + Words{""});
  CHECK(shell_quoted("/opt/kstat-1.0/hook.hpp") == "/opt/kstat-1.0/hook.hpp");
}

TEST_CASE("versions are read and written as Kokkos numbers them") {
  CHECK(parse_version("3.4.01") == 30401U);
  CHECK(parse_version("5.2") == 50200U);
  CHECK(version_text(40501) == "4.5.1");
  for (const char* bad : {"", "4.", "4.100", "4.5.1.2", "x", "-4", "4.5-rc"}) CHECK_FALSE(parse_version(bad));
}

}  // namespace
}  // namespace kstat::test
