// Each region is the step of one case. The argument, if any, is
// the one case to run, in a region called "step". The program prints what Kokkos answers, which the hook must not
// change.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <cstdio>
#include <string>
#include <thread>
#include <utility>

#if defined(sync) || defined(modify) || defined(modified_flags) || defined(extent_int) || defined(impl_report_host_sync)
#error "a macro of the hook's is left"
#endif

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::HostSpace;
using Dual = Kokkos::DualView<double*>;
using Kokkos::create_mirror_view_and_copy;

struct Pair {
  int first, second;
};

// A class of the program's may use the same names.
struct Derived : Dual {
  using Dual::Dual;
  void sync() { sync_host(); }
};

template class Kokkos::DualView<int*>;

int main(int argc, char** argv) {
  const std::string only = argc > 1 ? argv[1] : "";
  const Kokkos::ScopeGuard guard(argc, argv);
  Dual heat("heat", 1000);
  const Dual::t_dev d = heat.view_device();
  const auto step = [&](const std::string& name, const auto& body) {
    if (!only.empty() && only != name) return;
    heat.clear_sync_state();
    for (int i = 0; i < 4; ++i) {
      Kokkos::Profiling::pushRegion(only.empty() ? name : "step");
      Kokkos::parallel_for("warm", 1000, [=](int k) { d(k) += 1; });
      body();
      Kokkos::Profiling::popRegion();
    }
    std::printf("%s %g\n", name.c_str(), d(0));
  };

  step("plain", [&] { heat.modify_device(); });
  step("dual", [&] { heat.modify_device(), heat.sync_host(), heat.sync_host(); });
  step("both ways", [&] { heat.modify_device(), heat.sync_host(Device()), heat.modify_host(), heat.sync_device(); });
  step("by space", [&] { heat.modify<Device>(), heat.sync<Host>(), heat.modify<Host>(), heat.sync<Device>(Device()); });
  step("same side", [&] { heat.modify_host(), heat.sync_host(), heat.clear_sync_state(), heat.sync_device(); });
  step("same space", [&] { heat.modify<Device>(), heat.sync<Device>(); });
  step("asked", [&] {
    heat.modify_device();
    if (heat.need_sync_host()) heat.sync_host();
    std::printf("%d %d\n", int{heat.need_sync_device()}, int{heat.need_sync<Host>()});
  });
  step("part", [&] {
    heat.modify_device();
    Kokkos::subview(heat, std::pair(0, 10)).sync_host();
    heat.sync_host();
  });
  step("other thread", [&] { std::thread([&] { heat.modify_host(); }).join(), heat.sync_device(Device()); });
  step("new each time", [&] {
    Dual fresh("fresh", 10);
    fresh.sync_host(), fresh.modify_device();
    Dual().modify_device(), Dual().sync_host();
  });
  Derived spare("spare", 10);
  step("derived", [&] { spare.modify_device(), spare.sync(); });
  step("reallocated", [&] { spare.modify_device(), spare.realloc(spare.extent(0) + 1), spare.sync_host(); });
  std::size_t size = 100;
  step("resized", [&] { spare.resize(size = 300 - size), spare.modify_device(), spare.sync_host(); });
  Kokkos::DualView<int*, Host> named("named", 2);
  step("named space", [&] { named.modify_host(), named.sync_device(); });
  Kokkos::DualView<Pair> pair("pair");
  step("scalar", [&] { pair.modify_host(), pair.sync_device(); });

  Kokkos::View<float* [3]> grid("grid", 10);
  Kokkos::View<int*, Host> table("table", 5);
  step("mirror", [&] { create_mirror_view_and_copy(Host(), d); });
  step("constant", [&] {
    const Host host;
    create_mirror_view_and_copy(host, d, "named"), create_mirror_view_and_copy(host, std::as_const(grid));
  });
  step("upload", [&] { Kokkos::create_mirror_view_and_copy(Device(), table, std::string("named")); });
  step("host view", [&] { create_mirror_view_and_copy(Host(), table); });
  step("empty", [&] { create_mirror_view_and_copy(Host(), Kokkos::View<int*>()); });
  const Kokkos::View<int*, Kokkos::MemoryTraits<Kokkos::Unmanaged>> stale = Kokkos::View<int*>("freed", 2);
  step("unmanaged", [&] { create_mirror_view_and_copy(Host(), stale); });
  Kokkos::DynRankView<int> ranked("ranked", 2, 3);
  step("ranked", [&] { create_mirror_view_and_copy(Host(), ranked); });
#if KOKKOS_VERSION >= 30700
  Kokkos::Experimental::OffsetView<int*> offset("offset", std::pair<std::int64_t, std::int64_t>(-2, 2));
  step("later", [&] {
    create_mirror_view_and_copy(Kokkos::view_alloc(Device(), Host()), grid);
    create_mirror_view_and_copy(Host(), offset);
  });
#endif
  std::printf("%zu %d\n", sizeof(Dual), KOKKOS_VERSION);
}
