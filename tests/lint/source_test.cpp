// What lint reads in the source: whether a function is for the host alone, and what a kernel is written to do.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

#include "read/dwarf/kernel_bodies.hpp"
#include "read/dwarf/markings.hpp"

namespace kstat::test {
namespace {

using dwarf::Marking;

// The function is on the last line.
Marking marking(const std::string& source, const char* name = "f", bool has_result = true) {
  const auto line = static_cast<std::uint64_t>(1 + std::count(source.begin(), source.end(), '\n'));
  return dwarf::marking_in(dwarf::tokens_in(source), line, name, has_result);
}

KernelBody body(const std::string& source) {
  Layout layout;
  layout.members.push_back({0, false, "v", "const Kokkos::View<double*>", 0, 24, 8});
  dwarf::read_body(dwarf::tokens_in(source + "\nint next;"), 1, layout);
  return layout.body;
}

KernelBody lambda_body(const std::string& statements) {
  return body("run(n, KOKKOS_LAMBDA(int i) {" + statements + "});");
}

TEST_CASE("a function is plain only if nothing before its name could be a macro") {
  for (const char* source :
       {"double f(int) {", "static inline unsigned long f() {", "Real f() {", "const std::vector<int>& A<T>::B::f() {",
        "template <class T, int N>\r\nauto\r\nf(T) {", "// KOKKOS_FUNCTION\n/* HD */ [[nodiscard]] int f() {",
        "KOKKOS_FUNCTION int g() { return 1; }\npublic:\n int f();", "#define HD \\\n __device__\nint f() {",
        "const char* s = \"/*\"; int f() { return f(); }", "extern \"C\" void f() {"}) {
    CHECK_MESSAGE(marking(source) == Marking::plain, source);
  }
  for (const char* source : {"KOKKOS_FUNCTION double f() {", "constexpr int f() {", "__host__ __device__ void f() {",
                             "#ifdef GPU\n__device__\n#endif\nvoid f() {", "DEVICE(x) int A::f() {",
                             "KOKKOS_FUNCTION ::Real f() {", "int f(int); MY_HOST_DEVICE int f(double) {"}) {
    CHECK_MESSAGE(marking(source) == Marking::marked, source);
  }
  for (const char* source : {"template <class T>\nHD\nT f() {", "hd unsigned f() {", "MY_EXPORT void f() {",
                             "MARKED_REAL f() {", "marked(double) f() {"}) {
    CHECK_MESSAGE(marking(source) == Marking::unknown, source);
  }
  CHECK(marking("explicit A<T>::A(int) {", "A<int>", false) == Marking::plain);
  CHECK(marking("KOKKOS_FUNCTION A(int) {", "A", false) == Marking::marked);
  CHECK(marking("KOKKOS_FUNCTION ~A() {", "~A", false) == Marking::marked);
  CHECK(marking("double operator()(int) const {", "operator()") == Marking::plain);
  CHECK(marking("KOKKOS_FUNCTION double operator[](int) const {", "operator[]") == Marking::marked);
  CHECK(marking("TEST(a, b) {") == Marking::unknown);
  CHECK(marking("") == Marking::unknown);
}

TEST_CASE("a kernel writes to a View only by a statement that always runs") {
  CHECK(lambda_body("v(i) = g(i);") == KernelBody::assigns);
  CHECK(lambda_body("for (;;) { x(); } const double y = 1; v[i] = y;") == KernelBody::assigns);
  CHECK(lambda_body("v(i, j(2)) -= g(v(i));") == KernelBody::updates);
  CHECK(body("KOKKOS_FUNCTION void operator()(int i) const { v(i) = 1; }") == KernelBody::assigns);
  for (const char* statements :
       {"", "SKIP_IF(off); v(i) = 1;", "v(i) == 1;", "w(i) = 1;", "if (off) v(i) = 1;", "if (off) { v(i) = 1; }",
        "if (on) {} else v(i) = 1;", "if (on) { return; } v(i) = 1;", "Local v; v(i) = 1;", "/* v(i) = 1; */"}) {
    CHECK_MESSAGE(lambda_body(statements) == KernelBody::other, statements);
  }
  for (const char* statements : {"v(i) = v(i);", "v(i) *= 1;", "const double x = v(i); v(i) = x;", "v(i) += g();"})
    CHECK_MESSAGE(lambda_body(statements) == KernelBody::writes, statements);
  CHECK(lambda_body("v(i) = determinant;") == KernelBody::assigns);
  CHECK(lambda_body("v(i) = quiet_NaN_v<double>;") == KernelBody::names_nan);
  CHECK(lambda_body("\n#if ON\nv(i) = 1;\n#endif\n") == KernelBody::differs_on_host);
  CHECK(body("run(KOKKOS_LAMBDA(int i) { v(i) = 1; },\n KOKKOS_LAMBDA(int) {});") == KernelBody::unknown);
  CHECK(body("run(KOKKOS_LAMBDA(int i) { v(i) = 1; }); run(KOKKOS_LAMBDA(int) {});") == KernelBody::unknown);
  CHECK(body("void operator()(int i) const;") == KernelBody::unknown);
}

TEST_CASE("a condition may ask where the data is") {
  const auto asks = [](const char* source) { return dwarf::asks_for_side(dwarf::tokens_in(source), 1, 1); };
  for (const char* source : {"if (is_host(v)) return v(0);", "return on_device ? 0 : v(0);",
                             "bool ok = std::is_same_v<A, B>; if (ok) v(0);"})
    CHECK_MESSAGE(asks(source), source);
  for (const char* source : {"double on_host(V v) { if (n > 0) return device(0);", "if (i < ghosts) v(i);"})
    CHECK_FALSE_MESSAGE(asks(source), source);
}

TEST_CASE("any text has tokens on its own lines, and a mark before a heading is never lost") {
  constexpr std::array pieces{"(",  ")", "{",  "}",  "<", ">", ";",    "\n", "\"", "'",      "/*",       "*/", "//",
                              "\\", "#", "::", "f ", "v", "=", "R\"(", "[",  ",",  "LAMBDA", "operator", "1",  "\xFF"};
  std::mt19937 random(22);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto left = random() % 24; left > 0; --left) text += pieces.at(random() % pieces.size());
    INFO(text);
    const auto lines = static_cast<std::uint64_t>(1 + std::count(text.begin(), text.end(), '\n'));
    for (const dwarf::SourceToken& token : dwarf::tokens_in(text)) REQUIRE(token.line <= lines);
    body(text);
    REQUIRE(marking(text + "\n\nHD int f() {") != Marking::plain);
  }
}

}  // namespace
}  // namespace kstat::test
