// What applications do to a tool, on real Kokkos. Usage: library_kokkos_cases CASE [WORD…]
// NOLINTBEGIN(concurrency-mt-unsafe)
#include <dlfcn.h>

#include <Kokkos_Core.hpp>
#include <Kokkos_Profiling_ProfileSection.hpp>
#include <cfenv>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>
#include <thread>

namespace {

using Kokkos::Profiling::popRegion;
using Kokkos::Profiling::pushRegion;
using Words = std::vector<std::string>;

// A functor of exactly `Size` bytes, which calls `action` if there is one.
template <std::size_t Size>
struct Sized {
  void (*action)() = nullptr;
  char padding[Size - sizeof(action)]{};
  void operator()(int /*index*/) const {
    if (action != nullptr) action();
  }
};

template <std::size_t Size = 24>
void launch(const std::string& label, void (*action)() = nullptr) {
  Kokkos::parallel_for(label, 1, Sized<Size>{action});
}

void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

// Writes the nanoseconds that `work` took, by the system's clock, to a file of this name.
void time_to(const char* file, const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  std::ofstream(file) << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

void regions(const Words& /*words*/) {
  launch("before");
  time_to("around_outer", [] {
    pushRegion("outer");
    for (int i = 0; i < 3; ++i) {
      pushRegion("inner");
      launch("quick");
      popRegion();
    }
    time_to("around_slow", [] { launch("slow", [] { time_to("inside_slow", nap); }); });
    nap();
    popRegion();
  });
  pushRegion("inner");
  launch("quick");
  popRegion();
}

void sections(const Words& /*words*/) {
  Kokkos::Profiling::ProfilingSection first("A");
  Kokkos::Profiling::ProfilingSection second("B");
  time_to("around_A", [&] {
    first.start();
    nap();
    second.start();
    nap();
    first.stop();
  });
  nap();
  nap();
  second.stop();
}

void patterns(const Words& /*words*/) {
  int sum = 0;
  launch("same");
  Kokkos::parallel_reduce(
      "same", 5, [](int i, int& part) { part += i; }, sum);
  Kokkos::parallel_scan("same", 5, [](int i, int& part, bool /*last*/) { part += i; });
  std::printf("%d\n", sum);
}

void threads(const Words& /*words*/) {
  std::vector<std::thread> all;
  all.reserve(4);
  for (int number = 0; number < 4; ++number) {
    all.emplace_back([number] {
      for (int i = 0; i < 5000; ++i) {
        pushRegion("work");
        launch("shared");
        launch<600>("thread " + std::to_string(number));
        popRegion();
      }
    });
  }
  for (std::thread& thread : all) thread.join();
}

// Launches each library's kernel, and unloads it.
void plugins(const Words& paths) {
  for (const std::string& path : paths) {
    void* const plugin = dlopen(path.c_str(), RTLD_NOW);
    reinterpret_cast<void (*)()>(dlsym(plugin, "launch"))();
    dlclose(plugin);
    std::puts(dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr ? "unloaded" : "still loaded");
  }
}

void throwing(const Words& /*words*/) {
  try {
    launch("throws", [] { throw std::exception(); });
  } catch (const std::exception&) {
    launch<600>("after");
  }
}

// Launches three times, and ends as `words` says.
void ending(const Words& words) {
  pushRegion("main");
  for (int i = 0; i < 3; ++i) launch("work");
  if (words[0] == "atexit") std::atexit([] { launch("late"), Kokkos::finalize(); });
  if (words[0] == "kernel") launch("exits", [] { std::exit(7); });
  if (words[0] == "wait") {
    std::fflush(stdout);
    std::this_thread::sleep_for(std::chrono::minutes(2));
  }
  if (words[0] != "finalize") std::exit(7);
}

const std::map<std::string, void (*)(const Words&)> cases{
    {"regions", regions},
    {"sections", sections},
    {"patterns", patterns},
    {"threads", threads},
    {"plugins", plugins},
    {"throwing", throwing},
    {"ending", ending},
    {"nested", [](const Words&) { launch("outer", [] { launch<600>("inner"), launch<600>("inner"); }); }},
    {"view", [](const Words&) { launch("hooked"), Kokkos::View<std::pair<int, int>*>("data", 10); }},
    {"unlabelled", [](const Words&) { Kokkos::parallel_for(1, Sized<24>{}), launch<600>(""); }},
    {"stray_pops", [](const Words&) { popRegion(), pushRegion("kept"), nap(), popRegion(), popRegion(); }},
    {"traps", [](const Words&) { feenableexcept(FE_ALL_EXCEPT & ~FE_INEXACT), pushRegion("region"), launch("work"); }},
    {"plain", [](const Words&) { launch("work"); }}};

}  // namespace

int main(int argc, char* argv[]) {
  const Words words(argv + 1, argv + argc);
  Kokkos::initialize();
  std::puts("started");
  cases.at(words.at(0))({words.begin() + 1, words.end()});
  Kokkos::finalize();
  std::puts("done");
}
// NOLINTEND(concurrency-mt-unsafe)
