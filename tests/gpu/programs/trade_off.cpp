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
