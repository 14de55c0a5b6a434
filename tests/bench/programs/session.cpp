// Loads a tool, starts it, launches kernels that each have a record and a label of their own, and finalizes it.
// Usage: bench_session TOOL KERNELS LAUNCHES…
// Prints the resident kB after each number of launches, then the peak kB, then the CPU and wall milliseconds of it all.
// Memory is what the process has gained since just before the load.
#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <kstat/launch.hpp>
#include <string>
#include <vector>

namespace {

// Inside the executable, as real records are.
std::array<kstat_record, 20'000> records;

double milliseconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

long kilobytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != field) {
  }
  long size = 0;
  status >> size;
  return size;
}

template <class Function>
Function* find(void* tool, const char* name) {
  return reinterpret_cast<Function*>(dlsym(tool, name));
}

struct Functor {};

}  // namespace

int main(int argc, char* argv[]) {
  if (argc < 4) return 2;
  using Site = kstat::detail::Site<Functor, kstat::detail::OwnDispatch<kstat::LaunchPattern::for_each>>;
  std::vector<std::string> labels(std::stoul(argv[2]));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    labels[i] = std::to_string(i);
    labels[i].resize(40, '.');
    records.at(i) = Site::stored.record;
  }

  const long resident = kilobytes("VmRSS:");
  const double cpu_start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
  const double wall_start = milliseconds(CLOCK_MONOTONIC);
  void* const tool = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
  if (tool == nullptr) return 1;
  find<void(int, std::uint64_t, std::uint32_t, void*)>(tool, "kokkosp_init_library")(0, 20211015, 0, nullptr);
  auto* const begin = find<void(const char*, std::uint32_t, std::uint64_t*)>(tool, "kokkosp_begin_parallel_for");
  auto* const mark = find<void(std::uint64_t, const void*)>(tool, "kstat_mark_record");
  auto* const end = find<void(std::uint64_t)>(tool, "kokkosp_end_parallel_for");
  std::size_t done = 0;
  for (int word = 3; word < argc; ++word) {
    for (const std::size_t launches = std::stoul(argv[word]); done < launches; ++done) {
      const std::size_t kernel = done % labels.size();
      std::uint64_t id = 0;
      begin(labels[kernel].c_str(), 0, &id);
      mark(id, &records[kernel]);
      end(id);
    }
    std::printf("%ld ", kilobytes("VmRSS:") - resident);
  }
  find<void()>(tool, "kokkosp_finalize_library")();
  const double cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
  const double wall = milliseconds(CLOCK_MONOTONIC) - wall_start;
  std::printf("%ld %.2f %.2f\n", kilobytes("VmHWM:") - resident, cpu, wall);
}
