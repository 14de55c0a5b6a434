// Each kernel is on a line of its own, which ends with all that lint must say of it: for each finding the severity,
// the rule and the member. A line with no such comment must get no finding. `not X:` leaves out toolchain X.
#include <Kokkos_Core.hpp>
#include <Kokkos_DynRankView.hpp>
#include <string>
#include <vector>
#ifdef __HIPCC__
#include <span>
#endif

// NOLINTBEGIN(performance-unnecessary-value-param): each parameter is there to be captured.
// clang-format off
using Values = Kokkos::View<double*>;
using Mirror = Kokkos::View<double*, Kokkos::HostSpace>;
using Portable = Kokkos::View<double*, Kokkos::LayoutRight, Kokkos::DefaultExecutionSpace::memory_space>;
#define EACH(...) Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { __VA_ARGS__; })
#define BODY(...) KOKKOS_FUNCTION void operator()(int i) const { __VA_ARGS__; }
#define APART __attribute__((noinline)) KOKKOS_FUNCTION
template <class... Functors>
void launch(const Functors&... functors) { (Kokkos::parallel_for(8, functors), ...); }

struct Big { double numbers[40]; };
APART double pick(Big big, int i) { return big.numbers[i % 40]; }
APART double element(const Mirror& from, int i) { return from(i); }
APART double extent_of(const Mirror& from) { return from.extent_int(0); }

void tests_for_null(Values v, Mirror h) { EACH(if (h.data() != nullptr) v(i) = 1); }  // warning host-view h
void is_allocated(Values v, Mirror h) { EACH(if (h.is_allocated()) v(i) = 1); }  // warning host-view h
void compares(Values v, Mirror h) { EACH(v(i) = h.data() == v.data()); }  // warning host-view h
void extent_apart(Values v, Mirror h) { EACH(v(i) = extent_of(h)); }  // warning host-view h
void large_local(Values v, Mirror h) { EACH((void)h; double a[64]; for (int k = 0; k < 64; ++k) a[k] = v(k); v(i) = a[int(v(i))]); }  // warning host-view h
void by_value(Values v, Mirror h, Big big) { EACH((void)h; v(i) = pick(big, i)); }  // warning host-view h
void own_abort(Values v, Mirror h) { EACH((void)h; char text[300] = "negative "; text[i % 200] = 'x'; if (v(i) < 0) Kokkos::abort(text)); }  // warning host-view h
void extent(Values v, Mirror h) { EACH(v(i) = h.extent(0)); }  // warning host-view h
#if KOKKOS_VERSION >= 40000
void shared(Values v, Kokkos::View<double*, Kokkos::SharedSpace> s, Kokkos::View<double*, Kokkos::SharedHostPinnedSpace> p) { EACH(v(i) = s(i) + p(i)); }
#endif
void portable(Portable v) { EACH(v(i) = 1); }
void captured(Values v, Mirror h) { EACH(if (i > 3) v(i) = h(i); else v(i) = 1); }  // error host-view h
void of_host_mirror(Values v) { auto h = Kokkos::create_mirror(v); EACH(v(i) = h(i)); }  // error host-view h
void inside_elements(Values v, Kokkos::View<Mirror*> all) { EACH(v(i) = all(0)(i)); }  // error host-view
void through_data(Values v, Mirror h) { EACH(v(i) = h.data()[i]); }  // error host-view h
void indexed_apart(Values v, Mirror h) { EACH(v(i) = element(h, i)); }  // error host-view h
void any_rank(Values v, Kokkos::DynRankView<double, Kokkos::HostSpace> h) { EACH(if (v(i) > 0) v(i) = h(i)); }  // error host-view h
struct Always { Values v; Mirror h; BODY(v(i) = h(i)) };  // error host-view h
struct Conditional { Values v; Mirror h; BODY(if (v(i) > 0) v(i) = h(i)) };  // error host-view h
struct Bounded { Values v; Mirror h; BODY(if (i < int(h.extent(0))) v(i) = h(i)) };  // error host-view h
struct OneOfTwo { Values v; Mirror g, h; BODY(if (v(i) > 0) v(i) = h(i)) };  // error host-view, warning host-view g, warning host-view h
struct Innocent { Values v; Mirror h; BODY(v(i) = 2) };  // warning host-view h

struct Store { Values x; };
struct ReadsVirtualBase : virtual Store { BODY(x(i) += 1) };  // error virtual-base _vptr
struct LeavesVirtualBase : virtual Store { Values y; BODY(y(i) += 1) };  // warning virtual-base _vptr

struct Shape { double side = 1; KOKKOS_FUNCTION virtual double area() const { return side * side; } };
APART double area_of(const Shape& shape) { return shape.area(); }
APART double side_of(const Shape& shape) { return shape.side; }
struct CallsVirtual { Values v; Shape shape; BODY(v(i) = area_of(shape)) };  // error virtual-functions shape._vptr
struct CallsPlain { Values v; Shape shape; BODY(v(i) = side_of(shape)) };  // warning virtual-functions shape._vptr

struct Mesh { int dimensions; std::vector<int> blocks; };
struct Domain : Mesh { double width; };
struct Block { int dimensions; Values cells; std::vector<int>* owner; };
void host_class(Values v, Mesh* mesh) { EACH(v(i) = mesh->dimensions); }  // error host-pointer mesh
void derived_class(Values v, const Domain* domain) { EACH(v(i) = domain->width); }  // error host-pointer domain
void class_for_null(Values v, Mesh* mesh) { EACH(if (mesh != nullptr) v(i) = 1); }  // warning host-pointer mesh
void several(Values v, Mesh* a) { Mesh* const all[2] = {a, a}; EACH(v(i) = all[1]->dimensions); }  // error host-pointer all[]
struct Table { std::vector<int> blocks; double numbers[64]; };
void backwards(Values v, Table* table) { EACH(v(i) = table->numbers[63 - int(v(i))]); }  // error host-pointer table
struct Chooses { Values v; Mesh* all[8]; BODY(v(i) = all[int(v(i))]->dimensions) };  // error host-pointer all[]
struct TestsOne { Values v; Mesh* all[8]; BODY(v(i) = all[int(v(i))] != nullptr ? 1 : 2) };  // warning host-pointer all[]
struct Folds { Values v; Mesh* all[2]; double* rows[16]; BODY(v(i) = *rows[long(v(i)) - 1]) };  // warning host-pointer all[]
void launch_arrays(const Chooses& a, const TestsOne& b, const Folds& c) { launch(a, b, c); }
void device_class(Values v, Block* block) { EACH(v(i) = block->dimensions); }

void indexes_vector(Values v, std::vector<double> w) { EACH(v(i) = w[i]); }  // error host-container w
struct Listed { Values v; std::vector<double> w; BODY(v(i) = w[i]) };  // error host-container w
struct Unlisted { Values v; std::vector<double> w; BODY(v(i) = 3) };  // warning host-container w
struct Labelled { Values v; std::string label; BODY((void)i) };  // warning host-container label
void launch_labelled(const Labelled& one) { launch(one); }
void only_names_vector(std::vector<double> w) { EACH((void)w; (void)i); }  // warning host-container w
void sums_vector(std::vector<double> w, double& sum) { Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double& part) { part += w[i]; }, sum); }  // not cuda-3.4: error host-container w
#ifdef __HIPCC__
void size_of_vector(Values v, std::vector<double> w) { EACH(v(i) = w.size()); }  // not cuda: warning host-container w
void indexes_span(Values v, std::span<double> s) { EACH(v(i) = s[i]); }  // not cuda: warning host-pointer s
#endif

void launch_all(const Conditional& a, const Bounded& b, const OneOfTwo& c, const Innocent& d, const ReadsVirtualBase& e,
                const LeavesVirtualBase& f, const CallsVirtual& g, const CallsPlain& h, const Listed& i, const Unlisted& j, const Always& k) {
  launch(a, b, c, d, e, f, g, h, i, j, k);
}
// clang-format on
// NOLINTEND(performance-unnecessary-value-param)
