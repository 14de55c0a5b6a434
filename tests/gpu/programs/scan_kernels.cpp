// One kernel of each kind that `kstat scan` has to read from a GPU build. A functor's size is its first argument.
#include <Kokkos_Core.hpp>

struct Tag {};

template <int Bytes, class... Name>
struct Sized {
  char bytes[Bytes];
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int /*i*/) const {}
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/) const {}
  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& /*team*/) const {}
};

struct Sum {
  double term;
  KOKKOS_FUNCTION void operator()(int /*i*/, double& sum) const { sum += term; }
};

struct Prefix {
  int terms[4];
  KOKKOS_FUNCTION void operator()(int i, int& sum, bool /*is_final*/) const { sum += terms[i]; }
};

// Its symbol is longer than what `nm -C` demangles.
template <int Number>
struct PartOfALongName;
template <int... Numbers>
Sized<56, PartOfALongName<Numbers>...> long_named(std::integer_sequence<int, Numbers...> /*numbers*/) {
  return {};
}

static void fill(double* values) {
  Kokkos::parallel_for(
      1, KOKKOS_LAMBDA(int i) { values[i] = 1; });
}

void launch_all(double* values) {
  using Kokkos::RangePolicy;
  Kokkos::parallel_for(1, Sized<8>{});
  Kokkos::parallel_for(1, Sized<5000>{});
  Kokkos::parallel_for(1, Sized<40000>{});
  Kokkos::parallel_for(RangePolicy<Tag, Kokkos::LaunchBounds<128, 2>>(0, 1), Sized<16>{});
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {1, 1}), Sized<24>{});
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 1), Sized<32>{});
  Kokkos::parallel_for(
      Kokkos::Experimental::require(RangePolicy<>(0, 1), Kokkos::Experimental::WorkItemProperty::HintHeavyWeight),
      Sized<48>{});
  Kokkos::parallel_for(1, long_named(std::make_integer_sequence<int, 150>()));
  Kokkos::parallel_reduce(1, Sum{1}, *values);
  Kokkos::parallel_scan(1, Prefix{});
  fill(values);
}
