#include <kstat/kstat.h>

#include <kstat/event_set.hpp>
#include <kstat/launch.hpp>

extern "C" void steer();

struct Stencil {
  double weights[80];
  void operator()(int /*i*/) const {}
};

int main(int argc, char** argv) {
  Kokkos::Tools::Experimental::set_callbacks(kstat::event_set());
  const Kokkos::ScopeGuard guard(argc, argv);
  const kstat::ScopedRange range("outer");
  steer();
  Kokkos::parallel_for("kokkos", 1, Stencil{});
  const kstat::Launch launch = kstat::launch<kstat::LaunchPattern::reduce>("own", [argc] { return argc; });
}
