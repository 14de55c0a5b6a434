// Launches functors that reflection must get right or leave opaque. For each it prints a line: its name, then
// `depth:offset:size` for each member that must be found, by offsetof and sizeof.
#include <any>
#include <array>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <kstat/launch.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

// One type to a line reads better here.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-*): the arguments are types and members' names.
#define NESTED(depth, member) std::printf(" %d:%zu:%zu", depth, offsetof(T, member), sizeof(T::member));
#define MEMBER(member) NESTED(0, member)
#define LAUNCH(type, members) { using T = type; launch<T>(#type); members }
#define OPAQUE(type) launch<type>(#type);
#define EIGHT(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7
#define SIXTY_FOUR EIGHT(a), EIGHT(b), EIGHT(c), EIGHT(d), EIGHT(e), EIGHT(f), EIGHT(g), EIGHT(h)

namespace {

// A launch looks only at the functor's type, so none has to be made.
template <class T>
void launch(const char* name) {
  alignas(T) static char storage[sizeof(T)];
  const auto launch = kstat::launch(name, *reinterpret_cast<const T*>(storage));
  std::printf("\n%s", name);
}

struct Empty {};
struct Point { float x; double y; };
class Private { int hidden_ = 0; public: int shown() const { return hidden_; } };
struct NoDefault { NoDefault(int /*value*/) {} };
struct Greedy { Greedy() = default; template <class T> Greedy(T&& /*anything*/) {} };  // NOLINT(bugprone-forwarding-reference-overload)
struct NoAddress { int value; void operator&() const = delete; };
struct Pinned { Pinned() = default; Pinned(const Pinned&) = delete; virtual ~Pinned() = default; };
union Number { int whole; double real; };
enum class Colour : char { red };

struct Padded { char a; double b; short c; const int d; bool e; };
struct Single { int only; };
struct Arrays { char a[3]; double b[48]; int c[2][5]; std::array<float, 7> d; Point e[2]; };
struct Huge { char flag; double table[4'000'000]; std::string texts[20'000]; int last; };
struct Nested { char a; Point p; struct Inner { Point q; int n[3]; } inner; };
struct OverAligned { char a; alignas(2) char b; int c; alignas(256) char d; };
struct Containers { std::vector<int> a; std::string b; std::unique_ptr<int> c; std::function<void()> d; std::optional<int> e; };
struct Qualified { const int a; short b; static constexpr int shared = 2; int c = shared; };
struct Pointers { void (*a)(int); int Single::*b; const char* c; std::nullptr_t d; Colour e; };
struct HoldsClasses { Private a; NoAddress b; Pinned c; Number d; Empty e; };
struct Derived : Point { int extra; };
struct HoldsOpaque { int a; Derived b; };
struct Widest { char SIXTY_FOUR; };
template <class> struct LongName { int a; double b; };
using Names = std::array<std::vector<std::vector<std::string>>, 3>;
using Long = LongName<void(Names, Names, Names, Names, Names, Names, Names, Names, Names, Names, Names, char)>;

struct TooWide { char SIXTY_FOUR, more; };
struct EmptyBase : Empty { int a; };
struct OnlyBase : Point {};
struct GreedyBase : Greedy { int a; };
struct Reference { int a; const double& b; };
int global = 0;
struct DefaultedReference { int a; int& b = global; };
struct DefaultedConstReference { const int& a = global; int b; };
struct BitFields { unsigned a : 3; unsigned b : 5; int c; };
struct LoneBitField { int a; unsigned b : 31; };
struct AnonymousUnion { int a; union { int b; float c; }; };
__extension__ struct AnonymousStruct { int a; struct { int b; float c; }; };
struct __attribute__((packed)) Packed { char a; mutable double b; };
struct NeedsValue { int a; NoDefault b; };
struct DefaultedValue { int a; NoDefault b{1}; };
struct HoldsAny { std::any a; Greedy b; };
struct Overlapping { [[no_unique_address]] Empty a; int b; };
__extension__ struct ZeroLength { int a; char b[0]; };
struct TupleLike { int a; int b; };

}  // namespace

template <>
struct std::tuple_size<TupleLike> : std::integral_constant<std::size_t, 1> {};

int main() {
  struct Local { short a; long b; };
  LAUNCH(Padded, MEMBER(a) MEMBER(b) MEMBER(c) MEMBER(d) MEMBER(e))
  LAUNCH(Single, MEMBER(only))
  LAUNCH(Local, MEMBER(a) MEMBER(b))
  LAUNCH(Long, MEMBER(a) MEMBER(b))
  LAUNCH(Arrays, MEMBER(a) MEMBER(b) MEMBER(c) MEMBER(d) MEMBER(e))
  LAUNCH(Huge, MEMBER(flag) MEMBER(table) MEMBER(texts) MEMBER(last))
  LAUNCH(Nested, MEMBER(a) MEMBER(p) NESTED(1, p.x) NESTED(1, p.y)
                 MEMBER(inner) NESTED(1, inner.q) NESTED(2, inner.q.x) NESTED(2, inner.q.y) NESTED(1, inner.n))
  LAUNCH(OverAligned, MEMBER(a) MEMBER(b) MEMBER(c) MEMBER(d))
  LAUNCH(Containers, MEMBER(a) MEMBER(b) MEMBER(c) MEMBER(d) MEMBER(e))
  LAUNCH(Qualified, MEMBER(a) MEMBER(b) MEMBER(c))
  LAUNCH(Pointers, MEMBER(a) MEMBER(b) MEMBER(c) MEMBER(d) MEMBER(e))
  LAUNCH(HoldsClasses, MEMBER(a) MEMBER(b) NESTED(1, b.value) MEMBER(c) MEMBER(d) MEMBER(e))
  LAUNCH(HoldsOpaque, MEMBER(a) MEMBER(b))
  LAUNCH(Widest, for (std::size_t i = 0; i < sizeof(T); ++i) std::printf(" 0:%zu:1", i);)

  const auto lambda = [local = Local()] { return local.a; };
  using Lambda = decltype(lambda);
  OPAQUE(Lambda) OPAQUE(Empty) OPAQUE(Private) OPAQUE(Number) OPAQUE(Pinned) OPAQUE(Names) OPAQUE(TooWide)
  OPAQUE(Derived) OPAQUE(EmptyBase) OPAQUE(OnlyBase) OPAQUE(GreedyBase) OPAQUE(HoldsAny)
  OPAQUE(Reference) OPAQUE(DefaultedReference) OPAQUE(DefaultedConstReference)
  OPAQUE(BitFields) OPAQUE(LoneBitField) OPAQUE(AnonymousUnion) OPAQUE(AnonymousStruct) OPAQUE(Packed)
  OPAQUE(NeedsValue) OPAQUE(DefaultedValue) OPAQUE(Overlapping) OPAQUE(ZeroLength) OPAQUE(TupleLike)
}
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-*)
// clang-format on
