// Sends every kind of event. It prints the sizes of its two functors.
#include <kstat/kstat.h>

#include <Kokkos_Core.hpp>
#include <cstdio>

template <int Bytes>
struct Sized {
  char bytes[Bytes];
  void operator()(int /*i*/) const {}
};
using Large = Sized<40'000>;
using Small = Sized<16>;

void overlap_sections() {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Kokkos::Profiling::createProfileSection("A", &a);
  Kokkos::Profiling::createProfileSection("B", &b);
  Kokkos::Profiling::startSection(a);
  Kokkos::Profiling::startSection(b);
  Kokkos::Profiling::stopSection(a);
  Kokkos::Profiling::stopSection(b);
  Kokkos::Profiling::destroyProfileSection(a);
  Kokkos::Profiling::destroyProfileSection(b);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<double*> from("from", 100);
  const Kokkos::View<double*> to("to", 100);
  Kokkos::Profiling::markEvent("begin");
  Kokkos::Profiling::pushRegion("step");
  for (int i = 0; i < 2; ++i) Kokkos::parallel_for("large", 7, Large{});
  {
    const kstat::ScopedRange range("own");
    Kokkos::parallel_for("small", 1, Small{});
  }
  Kokkos::Profiling::popRegion();
  overlap_sections();
  kstat_pause();
  Kokkos::parallel_for("late", 1, Small{});
  kstat_resume();
  Kokkos::parallel_for("late", 1, Small{});
  kstat_marker("end");
  Kokkos::deep_copy(to, from);
  std::uint64_t fence = 0;
  Kokkos::Tools::beginFence("wait", 0, &fence);
  Kokkos::Tools::endFence(fence);
  std::printf("%zu %zu", sizeof(Large), sizeof(Small));
}
