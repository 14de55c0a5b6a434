// Prints the nanoseconds of thread CPU time that one operation takes: the median of 25 batches.
// Usage: operations fence|copy|allocation|views|launch
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>

namespace {

using View = Kokkos::View<double*>;

double thread_ns() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

template <class Operation>
void measure(Operation operation) {
  constexpr int batch = 10'000;
  std::array<double, 25> times{};
  for (double& time : times) {
    const double start = thread_ns();
    for (int i = 0; i < batch; ++i) operation();
    time = (thread_ns() - start) / batch;
  }
  std::sort(times.begin(), times.end());
  std::printf("%.2f\n", times[times.size() / 2]);
}

}  // namespace

int main(int argc, char* argv[]) {
  if (argc != 2) return 2;
  const Kokkos::ScopeGuard kokkos;
  const std::string what = argv[1];
  const View from("solver::pressure", 1);
  const View to("solver::pressure_mirror", 1);
  std::array<View, 64> views;
  for (View& view : views) view = View("field", 1);
  if (what == "fence") measure([] { Kokkos::fence(); });
  if (what == "copy") measure([&] { Kokkos::deep_copy(to, from); });
  if (what == "allocation")
    measure([] { const View one(Kokkos::view_alloc("solver::scratch", Kokkos::WithoutInitializing), 1); });
  if (what == "views") measure([&] { Kokkos::parallel_for("one", 1, [views](int) { views[0](0) = 1; }); });
  if (what == "launch") measure([&] { Kokkos::parallel_for("one", 1, [to](int) { to(0) = 1; }); });
}
