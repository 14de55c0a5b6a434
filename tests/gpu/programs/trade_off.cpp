// Two functors of 2 kB. With LIGHT both become arguments, which makes the one whose address escapes copy itself.
#include <Kokkos_Core.hpp>

struct Curve {
  float points[512];
  Kokkos::View<float*> values;
};

struct ReadsInPlace : Curve {
  KOKKOS_FUNCTION void operator()(int i) const { values(i) = points[i % 512]; }
};

struct PassesItself : Curve {
  __attribute__((noinline)) KOKKOS_FUNCTION float point(int i) const { return points[i % 512]; }
  KOKKOS_FUNCTION void operator()(int i) const { values(i) = point(i); }
};

#ifdef KSTAT_TUNING
// It plays a kernel that needs far more registers as an argument, which is what the first rule of that trial says.
struct Tile : Curve {
  KOKKOS_FUNCTION void operator()(int i, int j) const {
    constexpr int count = is_hungry ? 96 : 1;
    float live[count];
    for (int k = 0; k < count; ++k) live[k] = values(i + k * j);
    for (int pass = 0; pass < j; ++pass) {
      for (int k = 0; k < count; ++k) live[k] = live[k] * live[(k + 1) % count] + 1;
    }
    for (int k = 0; k < count; ++k) values(i + k * j) = live[k];
  }
  static constexpr bool is_hungry = kstat::detail::tuning::rules[0].mechanism == KSTAT_MECHANISM_ARGUMENT &&
                                    kstat::detail::is_any(kstat::detail::tuning::rules[0].key.functor);
};

void launch_tile() { Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {2, 2}), Tile{}); }
#endif

void launch_both() {
  using Property = Kokkos::Experimental::WorkItemProperty;
#ifdef LIGHT
  const auto policy = Kokkos::Experimental::require(Kokkos::RangePolicy<>(0, 2), Property::HintLightWeight);
#else
  const auto policy = Kokkos::Experimental::require(Kokkos::RangePolicy<>(0, 2), Property::None);
#endif
  Kokkos::parallel_for(policy, ReadsInPlace{});
  Kokkos::parallel_for(policy, PassesItself{});
}
