// A lambda behind each kind of loop helper. Each is in a function of its own, on one line, and captures `this`.
#include <Kokkos_Core.hpp>

template <class F, class Extra = void>
struct Flat {
  int n;
  F f;
  KOKKOS_FUNCTION void operator()(int i) const { f(i / n, i % n); }
};

// GCC's debug info has no template arguments for this one.
template <class, class>
struct Split;
template <class F, class R, class T, class Index>
struct Split<F, R (T::*)(Index, Index) const> {
  F f;
  KOKKOS_FUNCTION void operator()(int i) const { f(i / 8, i % 8); }
};

template <class Inner>
struct Shifted {
  Inner inner;
  KOKKOS_FUNCTION void operator()(int i) const { inner(i + 1); }
};

template <class Functor>
void run(const Functor& functor) {
  Kokkos::parallel_for(64, functor);
}

template <class F>
void plain(const F& f) {
  run(Flat<F>{8, f});
}
template <class F>
void constant(const F& f) {
  run(Flat<const F>{8, f});
}
template <class F>
void member_pointer(const F& f) {
  run(Flat<F, decltype(&F::operator())>{8, f});
}
template <class F>
void specialised(const F& f) {
  run(Split<const F, decltype(&F::operator())>{f});
}
template <class F>
void function_type(const F& f) {
  run(Flat<F, int (*)(const F&)>{8, f});
}
template <class F>
void array(const F& f) {
  run(Flat<F, F[2]>{8, f});
}
template <class F>
void nested(const F& f) {
  run(Shifted<Flat<F>>{{8, f}});
}
template <class F>
void par_for(const F& f) {
  run(KOKKOS_LAMBDA(int i) { f(i / 8, i % 8); });
}

// clang-format off
struct Block {
  Kokkos::View<double**> v;
  double rate;
  void of_plain() { plain(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_constant() { constant(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_member_pointer() { member_pointer(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_specialised() { specialised(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_function_type() { function_type(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_array() { array(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_nested() { nested(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_par_for() { par_for(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }
  void of_outer_lambda() { [&] { plain(KOKKOS_LAMBDA(int j, int i) { v(j, i) = rate; }); }(); }
};
// clang-format on

namespace framework::refinement::loops {
enum class Element { cell, face };

// From version 18, Clang mangles the type of each of the last two arguments, which GNU's demangler cannot read.
template <Element E, class T, auto N = 2, std::enable_if_t<(sizeof(T) > 2), int> Enabled = 0>
// NOLINTNEXTLINE(readability-identifier-naming): frameworks spell their long names so.
std::enable_if_t<sizeof(T) <= 8> InnerHostProlongationRestrictionLoop(const Kokkos::View<T*>& v) {
  run(KOKKOS_LAMBDA(int i) { v(i) = N; });
}
}  // namespace framework::refinement::loops

// Kokkos 3.4 for CUDA wraps a reduction's lambda in an adapter of its own.
void smallest(const Kokkos::View<float*>& v, float& least) {
  Kokkos::parallel_reduce(
      64, KOKKOS_LAMBDA(int i, float& part) { part = v(i) < part ? v(i) : part; }, Kokkos::Min<float>(least));
}

void all(Block& block, const Kokkos::View<float*>& v) {
  block.of_plain();
  block.of_constant();
  block.of_member_pointer();
  block.of_specialised();
  block.of_function_type();
  block.of_array();
  block.of_nested();
  block.of_par_for();
  block.of_outer_lambda();
  using namespace framework::refinement::loops;
  InnerHostProlongationRestrictionLoop<Element::cell>(v);
  InnerHostProlongationRestrictionLoop<Element::face>(v);
}
