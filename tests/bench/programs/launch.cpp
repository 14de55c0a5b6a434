// Launches an empty kernel under labels of 40 characters, and prints the nanoseconds of thread CPU time that a launch
// takes: the median of its batches, for the slowest thread.
// Usage: bench_launch LABELS THREADS BATCHES cycle|random|tiles|teams
// The last two are in a cycle too, and launch with those policies.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <random>
#include <thread>

namespace {

constexpr std::size_t batch = 40'000;

double thread_ns() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

// They differ only in their last characters, which is the worst case for comparing them.
std::vector<std::string> make_labels(std::size_t count) {
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string number = std::to_string(i);
    labels.push_back(std::string("physics::solver::update_the_fields_00000").replace(40 - number.size(), 40, number));
  }
  return labels;
}

struct Nothing {
  template <class... Indexes>
  void operator()(const Indexes&... /*indexes*/) const {}
};

template <class Launch>
double median_ns(const std::vector<std::string>& labels, std::size_t batches, bool in_cycle, Launch launch) {
  std::mt19937 random(1);
  std::vector<const std::string*> order(batch);
  for (std::size_t i = 0; i < batch; ++i) order[i] = &labels[(in_cycle ? i : random()) % labels.size()];
  std::vector<double> times;
  for (std::size_t i = 0; i < batches; ++i) {
    const double start = thread_ns();
    for (const std::string* label : order) launch(*label);
    times.push_back((thread_ns() - start) / batch);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double median_ns(const std::vector<std::string>& labels, std::size_t batches, const std::string& kind) {
  using Label = const std::string&;
  using Tiles = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
  if (kind == "tiles")
    return median_ns(labels, batches, true, [](Label label) {
      Kokkos::parallel_for(label, Tiles({0, 0}, {1, 1}), Nothing{});
    });
  if (kind == "teams")
    return median_ns(labels, batches, true,
                     [](Label label) { Kokkos::parallel_for(label, Kokkos::TeamPolicy<>(1, 1), Nothing{}); });
  return median_ns(labels, batches, kind == "cycle",
                   [](Label label) { Kokkos::parallel_for(label, Kokkos::RangePolicy<>(0, 1), [](int) {}); });
}

}  // namespace

int main(int argc, char* argv[]) {
  if (argc != 5) return 2;
  const Kokkos::ScopeGuard kokkos;
  const std::vector<std::string> labels = make_labels(std::stoul(argv[1]));
  std::vector<double> medians(std::stoul(argv[2]));
  std::atomic<std::size_t> ready{0};
  std::vector<std::thread> threads;
  threads.reserve(medians.size());
  for (double& median : medians) {
    threads.emplace_back([&, result = &median] {
      for (++ready; ready < medians.size();) std::this_thread::yield();
      *result = median_ns(labels, std::stoul(argv[3]), argv[4]);
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::printf("%.2f\n", *std::max_element(medians.begin(), medians.end()));
}
