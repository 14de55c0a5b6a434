// Each functor is a global variable, so that gdb can show it without a run. Its label is the variable's name.
#include <Kokkos_Core.hpp>
#include <array>
#include <complex>
#include <kstat/launch.hpp>
#include <memory>
#include <vector>

// One case to a line reads better here.
// clang-format off
struct Point { float x; double y; };
struct Padded { char a; double b; short c; int d; bool e; };
struct Arrays { char a[3]; double b[48]; int c[2][5]; Point e[2]; };
struct Nested { char a; Point p; struct Inner { Point q; int n[3]; } inner; };
struct Aligned { char a; alignas(2) char b; alignas(256) char d; };
class Private { int hidden_ = 0; double more_ = 0; public: double shown() const { return hidden_ + more_; } };
struct Empty {};
struct Derived : Point { int extra; };
struct TwoBases : Private, Derived { char last; };
struct EmptyBase : Empty { int a; };
struct Virtual { virtual ~Virtual() = default; int a = 0; };
struct VirtualBase : virtual Point { int own = 0; };
struct BitFields { unsigned a : 3; unsigned b : 9; int c; unsigned long d : 40; };
union Number { int whole; double real; char text[12]; };
struct HoldsUnion { char kind; Number number; };
struct __attribute__((packed)) Packed { char a; double b; short c; };
struct Pointers { void (*a)(int); int Point::*b; double (Private::*c)() const; const char* d; };
enum class Colour : char { red };
struct Scalars { Colour a; long double b; std::complex<float> c; wchar_t d; };
struct Containers { std::vector<int> a; std::string b; std::shared_ptr<int> c; std::array<float, 7> d; };
struct Static { static int shared; mutable int a; const short b = 1; };
template <class T, int N> struct Template { T values[N]; char flag; };
struct Views { Kokkos::View<double*> a; int n = 0; Kokkos::View<int***> b; };
namespace { struct Hidden { short a; long b; }; }
inline auto local() { struct Local { char a; int b; }; return Local{}; }

struct Solver {
  Padded settings{};
  double table[9]{};
  auto by_pointer() { return [this] { return table[0]; }; }
  auto by_copy() { return [*this] { return table[0]; }; }
};
inline auto scalars(char a, double b, short c) { return [a, b, c] { return a + b + c; }; }
inline auto implicit(const Nested& n, int k) { return [=] { return n.a + k; }; }
inline auto references(int& a, Point& p) { return [&a, &p] { return a + p.y; }; }
inline auto initialised() { return [sum = 1.0, point = Point{}] { return sum + point.y; }; }
inline auto array() { const int table[7]{}; return [table] { return table[0]; }; }
inline auto views(const Views& v) { return [a = v.a, n = v.n, b = v.b](int i) { a(i) = b(n, 0, 0); }; }
inline auto nested() { return [flag = true, inner = scalars(0, 0, 0)] { return flag && inner() > 0; }; }
inline auto generic(long n) { return [n](auto i) { return n + i; }; }
inline auto changing(int n, float f) { return [n, f]() mutable { return ++n + static_cast<int>(f); }; }

Solver solver;
Point origin;
int number;
#define CASES(X) \
  X(padded, Padded{}) X(arrays, Arrays{}) X(inside, Nested{}) X(aligned, Aligned{}) X(secret, Private{}) \
  X(derived, Derived{}) X(two_bases, TwoBases{}) X(empty_base, EmptyBase{}) X(with_vptr, Virtual{}) \
  X(virtual_base, VirtualBase{}) X(bit_fields, BitFields{}) X(own_union, Number{}) X(holds_union, HoldsUnion{}) \
  X(packed, Packed{}) X(pointers, Pointers{}) X(odd_scalars, Scalars{}) X(containers, Containers{}) \
  X(with_static, Static{}) X(instance, (Template<Point, 3>{})) X(holds_views, Views{}) X(hidden, Hidden{}) \
  X(in_function, local()) X(this_pointer, solver.by_pointer()) X(this_copy, solver.by_copy()) \
  X(by_value, scalars(0, 0, 0)) X(by_default, implicit({}, 0)) X(by_reference, references(number, origin)) \
  X(with_init, initialised()) X(with_array, array()) X(with_views, views({})) X(with_lambda, nested()) \
  X(any_argument, generic(0)) X(is_mutable, changing(0, 0))

#define DEFINE(name, value) auto name = value;  // NOLINT(bugprone-macro-parentheses)
#define LAUNCH(name, value) { const auto launch = kstat::launch(#name, name); }
CASES(DEFINE)
int main() { CASES(LAUNCH) }
// clang-format on
