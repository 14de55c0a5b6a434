#include "tune/timing.hpp"

#include <chrono>
#include <cstdlib>

#include "frontend/installation.hpp"
#include "frontend/progress.hpp"
#include "read/load/load.hpp"
#include "run/tool_variables.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

class PartsFolder {
 public:
  explicit PartsFolder(const fs::path& beside) : path_(make_parts_folder(beside)) {}
  PartsFolder(const PartsFolder&) = delete;
  PartsFolder& operator=(const PartsFolder&) = delete;
  ~PartsFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

std::map<Id, std::uint64_t> time_by_site(const Profile& profile) {
  std::map<Id, std::uint64_t> times;
  for (const auto& [id, run] : profile.runs) {
    for (const Count& count : run.counts) {
      const std::optional<Id> site = profile.kernels.at(count.kernel).site;
      if (site && count.total_ns && run.fenced == true) times[*site] += *count.total_ns;
    }
  }
  return times;
}

}  // namespace

std::map<Id, Times> Timing::of_kernels() const {
  const fs::path library = tool_library();
  std::map<Id, Times> all;
  Progress progress("timing kernels", runs + 1);
  for (std::uint64_t i = 0; i <= runs; ++i, progress.advance()) {
    const PartsFolder parts(folder / "kstat-tune");
    shell.run("--run", command, Shell::Output::dropped, [&] {
      set_tool_variables(library, parts_pattern(parts.path()), list_of(command, ' '));
      // NOLINTBEGIN(concurrency-mt-unsafe): this is a child with one thread.
      setenv("KSTAT_MODE", "fast", 1);
      setenv("KSTAT_FENCE", "1", 1);
      // NOLINTEND(concurrency-mt-unsafe)
    });
    if (load::databases_in(parts.path()).empty()) {
      throw Error("--run " + command + ": nothing was recorded; kstat run and kstat doctor show why");
    }
    if (i == 0) continue;
    for (const auto& [site, time] : time_by_site(load::profile_of({{parts.path()}}))) all[site].push_back(time);
  }
  for (auto site = all.begin(); site != all.end();)
    site = site->second.size() == runs ? std::next(site) : all.erase(site);
  return all;
}

Times Timing::of_whole_runs() const {
  Times times;
  Progress progress("timing whole runs", runs + 1);
  for (std::uint64_t i = 0; i <= runs; ++i, progress.advance()) {
    const auto start = std::chrono::steady_clock::now();
    shell.run("--run", command, Shell::Output::dropped, [] {
      // NOLINTNEXTLINE(concurrency-mt-unsafe): this is a child with one thread.
      for (const char* name : {"KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY"}) unsetenv(name);
    });
    const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
    if (i != 0) times.push_back(static_cast<std::uint64_t>(taken.count()));
  }
  return times;
}

}  // namespace kstat
