// Crosses the patterns with the policies, for lambdas and functors.
#include <Kokkos_Core.hpp>

#include "expect.hpp"

using Values = Kokkos::View<double*>;
using Range = Kokkos::RangePolicy<>;
using Tiles = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Teams = Kokkos::TeamPolicy<>;
using Team = Teams::member_type;
using Property = Kokkos::Experimental::WorkItemProperty;
using Label = const std::string&;

constexpr std::size_t count = 8;

struct Twice {};
struct Thrice {};

// Takes every policy. `N` gives each use a size of its own.
template <int N>
struct Fill {
  Values values;
  double pad[static_cast<unsigned>(N)] = {};
  KOKKOS_FUNCTION void operator()(int i) const { values(i) += 1 + pad[0]; }
  KOKKOS_FUNCTION void operator()(int i, int j) const { values(4 * i + j) += 1; }
  KOKKOS_FUNCTION void operator()(const Team& team) const { values(team.league_rank()) += 1; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int i) const { values(i) += 2; }
  KOKKOS_FUNCTION void operator()(Thrice /*tag*/, int i) const { values(i) += 3; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int i, int j, int k) const { values(4 * i + 2 * j + k) += 2; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, const Team& team) const { values(team.league_rank()) += 2; }
};

struct Add {
  using value_type = double;
  Values values;
  char pad[40] = {};
  KOKKOS_FUNCTION void operator()(int i, double& sum) const { sum += values(i); }
  KOKKOS_FUNCTION void operator()(int i, int j, double& sum) const { sum += values(4 * i + j); }
  KOKKOS_FUNCTION void operator()(const Team& team, double& sum) const { sum += values(team.league_rank()); }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int i, double& sum) const { sum += 2 * values(i); }
};

struct AddTwo {
  Values values;
  char pad[56] = {};
  KOKKOS_FUNCTION void operator()(int i, double& sum, int& seen) const {
    sum += values(i);
    ++seen;
  }
  KOKKOS_FUNCTION void operator()(int i, int j, double& sum, int& seen) const { (*this)(4 * i + j, sum, seen); }
  KOKKOS_FUNCTION void operator()(const Team& team, double& sum, int& seen) const {
    (*this)(team.league_rank(), sum, seen);
  }
};

struct AddArray {
  using value_type = double[];
  unsigned value_count = 2;
  KOKKOS_FUNCTION void operator()(int i, value_type sums) const { sums[i % 2] += i; }
  KOKKOS_FUNCTION void operator()(int i, int j, value_type sums) const { sums[i] += j; }
  KOKKOS_FUNCTION void operator()(const Team& team, value_type sums) const { sums[team.league_rank() % 2] += 1; }
};

struct Prefix {
  using value_type = long;
  short step = 3;
  KOKKOS_FUNCTION void operator()(int /*i*/, long& sum, bool /*last*/) const { sum += step; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int /*i*/, long& sum, bool /*last*/) const { sum += 2L * step; }
};

// A reducer of the program's own. Kokkos 3 calls the volatile join.
struct Largest {
  using reducer = Largest;
  using value_type = double;
  using result_view_type = Kokkos::View<double, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
  double* result;
  KOKKOS_FUNCTION static void join(double& into, const double& from) { into = from > into ? from : into; }
#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION static void join(volatile double& into, const volatile double& from) {
    if (from > into) into = from;
  }
#endif
  KOKKOS_FUNCTION static void init(double& value) { value = 0; }
  KOKKOS_FUNCTION double& reference() const { return *result; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result); }
  KOKKOS_FUNCTION static bool references_scalar() { return true; }
};

template <class Policy, class F>
void run_for(Label name, const expect::Written& written, const Policy& policy, const F& functor) {
  expect::launch(name, written, functor, [&](Label label, const F& f) { Kokkos::parallel_for(label, policy, f); });
}

template <class Policy, class F>
void run_sum(Label name, const expect::Written& written, const Policy& policy, const F& functor) {
  double sum = 0;
  expect::launch(name, written, functor,
                 [&](Label label, const F& f) { Kokkos::parallel_reduce(label, policy, f, sum); });
  expect::result(name, sum);
}

// Every kind of result, under one policy.
template <class Policy>
void run_reductions(Label name, const char* kind, const Policy& policy, const Values& values) {
  const expect::Written written{"reduce", kind, false};
  const Add add{values};
  run_sum(name + " scalar", written, policy, add);

  const Kokkos::View<double> total("total");
  expect::launch(name + " view", written, add,
                 [&](Label label, const Add& f) { Kokkos::parallel_reduce(label, policy, f, total); });
  Kokkos::fence();
  expect::result(name + " view", total());

  double value = 0;
  expect::launch(name + " built-in", written, add, [&](Label label, const Add& f) {
    Kokkos::parallel_reduce(label, policy, f, Kokkos::Sum<double>(value));
  });
  expect::result(name + " built-in", value);

  // How Kokkos splits the range is not fixed, so only the sign of this result is.
  expect::launch(name + " custom", written, add,
                 [&](Label label, const Add& f) { Kokkos::parallel_reduce(label, policy, f, Largest{&value}); });
  expect::result(name + " custom", value > 0 ? 1 : 0);

  double sums[2] = {};
  expect::launch(name + " array", written, AddArray{},
                 [&](Label label, const AddArray& f) { Kokkos::parallel_reduce(label, policy, f, sums); });
  expect::result(name + " array", sums[0] + 100 * sums[1]);
}

template <class Policy>
void run_several(Label name, const char* kind, const Policy& policy, const Values& values) {
  double sum = 0;
  int seen = 0;
  expect::launch(name + " several", {"reduce", kind, false}, AddTwo{values}, [&](Label label, const AddTwo& f) {
    Kokkos::parallel_reduce(label, policy, f, sum, Kokkos::Sum<int>(seen));
  });
  expect::result(name + " several", sum + 1000 * seen);
}

template <class Policy, class F>
void run_scans(Label name, const expect::Written& written, const Policy& policy, const F& functor) {
  expect::launch(name, written, functor, [&](Label label, const F& f) { Kokkos::parallel_scan(label, policy, f); });
  long total = 0;
  expect::launch(name + " total", written, functor,
                 [&](Label label, const F& f) { Kokkos::parallel_scan(label, policy, f, total); });
  expect::result(name, static_cast<double>(total));
}

void fors(const Values& v) {
  const Tiles tiles({0, 0}, {2, 4});
  const double one = 1;
  const char small = 1;
  run_for("for count", {"for", "range", false}, count, Fill<1>{v});
  run_for("for range", {"for", "range", false}, Range(0, count), Fill<2>{v});
  run_for("for mdrange", {"for", "mdrange", false}, tiles, Fill<3>{v});
  run_for("for team", {"for", "team", false}, Teams(count, 1), Fill<4>{v});
  run_for(
      "for count lambda", {"for", "range", true}, count, KOKKOS_LAMBDA(int i) { v(i) += 1; });
  run_for("for range lambda", {"for", "range", true}, Range(0, count), [v, one](int i) { v(i) += one + *&one; });
  run_for(
      "for mdrange lambda", {"for", "mdrange", true}, tiles, KOKKOS_LAMBDA(int i, int j) { v(4 * i + j) += *&small; });
  run_for(
      "for team lambda", {"for", "team", true}, Teams(count, 1),
      KOKKOS_LAMBDA(const Team& team) { v(team.league_rank()) += 1; });

  run_for("for tag", {"for", "range", false, "Twice"}, Kokkos::RangePolicy<Twice>(0, count), Fill<5>{v});
  run_for("for other tag", {"for", "range", false, "Thrice"}, Kokkos::RangePolicy<Thrice>(0, count), Fill<5>{v});
  run_for("for mdrange tag", {"for", "mdrange", false, "Twice"},
          Kokkos::MDRangePolicy<Kokkos::Rank<3>, Twice>({0, 0, 0}, {2, 2, 2}), Fill<6>{v});
  run_for("for team tag bounds", {"for", "team", false, "Twice", "none", "128,0"},
          Kokkos::TeamPolicy<Twice, Kokkos::LaunchBounds<128>>(count, 1), Fill<7>{v});
  run_for("for bounds", {"for", "range", false, "", "none", "256,2"},
          Kokkos::RangePolicy<Kokkos::LaunchBounds<256, 2>>(0, count), Fill<8>{v});
  run_for("for light", {"for", "range", false, "", "light"},
          Kokkos::Experimental::require(Range(0, count), Property::HintLightWeight), Fill<9>{v});
  run_for("for heavy", {"for", "mdrange", false, "", "heavy"},
          Kokkos::Experimental::require(tiles, Property::HintHeavyWeight), Fill<10>{v});
}

void reductions(const Values& v) {
  const Tiles tiles({0, 0}, {2, 4});
  run_reductions("reduce count", "range", count, v);
  run_reductions("reduce range", "range", Range(0, count), v);
  run_reductions("reduce mdrange", "mdrange", tiles, v);
  run_reductions("reduce team", "team", Teams(count, 1), v);
  run_several("reduce count", "range", count, v);
  run_several("reduce range", "range", Range(0, count), v);
#if KOKKOS_VERSION >= 40000  // Kokkos 3.4 takes several reducers with a range only.
  run_several("reduce mdrange", "mdrange", tiles, v);
  run_several("reduce team", "team", Teams(count, 1), v);
#endif

  run_sum(
      "reduce count lambda", {"reduce", "range", true}, count, KOKKOS_LAMBDA(int i, double& sum) { sum += v(i); });
  run_sum(
      "reduce mdrange lambda", {"reduce", "mdrange", true}, tiles,
      KOKKOS_LAMBDA(int i, int j, double& sum) { sum += i * j; });
  run_sum(
      "reduce team lambda", {"reduce", "team", true}, Teams(count, 1),
      KOKKOS_LAMBDA(const Team& team, double& sum) { sum += v(team.league_rank()); });
  run_sum("reduce tag bounds light", {"reduce", "range", false, "Twice", "light", "64,4"},
          Kokkos::Experimental::require(Kokkos::RangePolicy<Twice, Kokkos::LaunchBounds<64, 4>>(0, count),
                                        Property::HintLightWeight),
          Add{v});

  double sum = 0;
  double most = 0;
  expect::launch(
      "reduce several lambda", {"reduce", "range", true},
      KOKKOS_LAMBDA(int i, double& s, double& m) {
        s += v(i);
        m = v(i) > m ? v(i) : m;
      },
      [&](Label label, const auto& f) { Kokkos::parallel_reduce(label, count, f, sum, Kokkos::Max<double>(most)); });
  expect::result("reduce several lambda", sum + most);
}

void scans(const Values& v) {
  run_scans("scan count", {"scan", "range", false}, count, Prefix{});
  run_scans("scan range", {"scan", "range", false}, Range(0, count), Prefix{});
  run_scans(
      "scan lambda", {"scan", "range", true}, Range(0, count),
      KOKKOS_LAMBDA(int i, long& sum, bool) { sum += static_cast<long>(v(i)); });
  run_scans("scan tag bounds heavy", {"scan", "range", false, "Twice", "heavy", "32,1"},
            Kokkos::Experimental::require(Kokkos::RangePolicy<Twice, Kokkos::LaunchBounds<32, 1>>(0, count),
                                          Property::HintHeavyWeight),
            Prefix{});
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Values values("values", count);
  fors(values);
  reductions(values);
  scans(values);
  expect::print_rows();
}
