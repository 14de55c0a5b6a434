#include "render/text_table.hpp"

#include <doctest/doctest.h>

#include <sstream>

namespace kstat::render {
namespace {

TEST_CASE("a text is elided by characters, whatever its bytes") {
  CHECK(elided("é字🙂é字", 5) == "é字🙂é字");
  CHECK(elided("é字🙂🙂é字", 5) == "é字…é字");
  CHECK(elided("\x80"
               "abcdef\xf0",
               5) == "\uFFFDa…f\uFFFD");
}

TEST_CASE("a line breaks between a heading's parts, and not inside a command to substitute") {
  using Lines = std::vector<std::string>;
  CHECK(wrapped("app · 30 kernels · exact for CUDA", 2, {.width = 30}) ==
        Lines{"app · 30 kernels ·", "  exact for CUDA"});
  CHECK(wrapped("Build all of it with $(kstat flags).", 2, {.width = 30}) ==
        Lines{"Build all of it with", "  $(kstat flags)."});
}

TEST_CASE("a narrow terminal cuts no remark, and gives names lines of their own where the figures leave no room") {
  TextTable table({{"REGISTERS AND STACK"}, {"KERNEL"}});
  table.add({"1", "a_kernel_with_a_long_name"});
  table.add_line("This remark has many more characters than its column.");
  const auto text = [&](std::size_t width) {
    std::ostringstream out;
    table.write(out, {.width = width});
    return out.str();
  };
  CHECK(text(43) ==
        " REGISTERS AND STACK  KERNEL\n"
        "                   1  a_kernel_w…_long_name\n"
        "   This remark has many more characters\n"
        "       than its column.\n");
  CHECK(text(30).rfind(" REGISTERS AND STACK\n   KERNEL\n                   1\n   a_kernel_with_a_long_name\n", 0) ==
        0);
}

}  // namespace
}  // namespace kstat::render
