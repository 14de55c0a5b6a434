// Code on the wrong side of a GPU build, beside twins that work. Each comment is a finding that lint has to give.
// clang-format off
// NOLINTBEGIN
#include <Kokkos_Core.hpp>
#include <algorithm>
using Cells = Kokkos::View<double*>;
using OnHost = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;
#define BOTH KOKKOS_INLINE_FUNCTION
BOTH double edge(const Cells& c, int i) { return c(i + 1) - c(i); }
BOTH double slope(const Cells& c, int i) { return edge(c, i) / 2; }
KOKKOS_FUNCTION double not_inline(const Cells& c) { return c(3); }
template <class T> struct Mesh {
  Kokkos::View<T*> cells;
  KOKKOS_FUNCTION T first() const;
  KOKKOS_FUNCTION void operator()(int i) const { cells(i) = first(); }
  T total() const;
};
template <class T>
#ifdef __HIP__
KOKKOS_FUNCTION T Mesh<T>::first() const { return cells(0); }
#else
T Mesh<T>::first() const { return cells(0); }
#endif
template <class T> T Mesh<T>::total() const {
  T sum = 0;
  for (int i = 0; i < int(cells.size()); ++i) sum += cells(i);  // error device-view-on-host
  return sum;
}
template struct Mesh<float>;

void on_device(Cells c, Mesh<float> m) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { c(i) = slope(c, i) + not_inline(c); }); Kokkos::parallel_for(4, m); }
double mirrored(Cells c) { auto copy = Kokkos::create_mirror_view(c); Kokkos::deep_copy(copy, c); return copy(1) + c.extent(0); }
void copied(Kokkos::View<double**> to, Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::HostSpace> from) { Kokkos::deep_copy(to, from); }

double direct(Cells c) { return c(2); }  // error device-view-on-host
double through_two(Cells c, int i) { return slope(c, i); }  // error device-view-on-host
double calls_direct(Cells c) { return direct(c) + 1; }
void in_algorithm(Cells c, int* list, int n) {
  std::for_each(list, list + n, [&](int i) {
    c(i) = 0; });  // error device-view-on-host
}
void plain_lambda(Cells c, int n) { Kokkos::parallel_for(OnHost(0, n), [=](int i) {
  c(i) = 2; }); }  // error device-view-on-host
void marked_lambda(Cells c, int n) { Kokkos::parallel_for(OnHost(0, n), KOKKOS_LAMBDA(int i) { c(i) = 3; }); }  // error device-view-on-host

void idle(Cells c) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int) { (void)c; }); }
template <bool On> void switched(Cells c) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { if (On) c(i) = 1; }); }
template void switched<false>(Cells);
void stops(Cells c) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { Kokkos::abort("not written yet"); c(i) = 1; }); }
void poisons(Cells c) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { c(i) = NAN; }); }
constexpr double missing = std::numeric_limits<double>::quiet_NaN();
struct Options { int n; void parse(); };
struct Clears { Cells c; Options options; KOKKOS_FUNCTION void operator()(int i) const { c(i) = missing; } };  // not hip: warning dropped-code
void clears(const Clears& functor) { Kokkos::parallel_for(4, functor); }
double asks(Cells c, bool on_host) { return on_host ? c(5) : 0; }  // warning device-view-on-host
#ifndef __HIP__
KOKKOS_FUNCTION double marked_earlier(const Cells& c);
double marked_earlier(const Cells& c) { return 3 * c(7); }
#endif

#if !defined(__HIP__) || defined(FOR_ANY_COMPILER)
struct Gas { double gamma; double pressure(double e) const { return (gamma - 1) * e; } };
template <class G> BOTH double push(const G& gas, double e) { return gas.pressure(e); }
void adds(Cells c, Gas gas) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { c(i) += push(gas, c(i)); }); }  // not hip: error dropped-code
void allocates(Cells c) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { Cells two("two", 2); two(1) = c(i); c(i + 1) = two(1); }); }  // not hip: error dropped-code
struct Pushes { Cells c; Gas gas; KOKKOS_FUNCTION void operator()(int i) const { c(i) *= push(gas, 1); } };  // not hip: error dropped-code
void pushes(const Pushes& functor) { Kokkos::parallel_for(4, functor); }
void partly(Cells c, Cells d, Gas gas) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { d(i) = c(i); c(i) -= push(gas, 2); }); }  // not hip: warning dropped-code
#endif
#if !defined(__HIP__) && !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
void sets(Cells c, Gas gas) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { c(i) = push(gas, i); }); }  // not hip: error dropped-code
void sums(Cells c, Gas gas, double& all) { Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, double& sum) { sum += push(gas, c(i)); }, all); }  // not hip: error dropped-code
#endif
// NOLINTEND
