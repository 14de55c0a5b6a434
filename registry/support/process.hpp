// Who this process is, and the file name that follows from that.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

inline constexpr const char* default_output = "kstat.%e.%h.%p.db";
inline constexpr const char* no_stderr_variable = "KSTAT_NO_STDERR";

struct Process {
  std::string program;
  std::string host;
  std::uint32_t pid = 0;
  std::optional<std::uint32_t> rank;  // From a launcher's variables; kstat links no MPI.
  std::optional<std::uint32_t> ranks_in_job;
  std::string job;                         // The launcher's name for the job, if it gives one.
  bool has_peers = false;                  // Whether other ranks may exist.
  bool is_fork = false;                    // Whether its parent saves under the same pattern.
  std::filesystem::path folder;            // Where it started, whichever directory it is in now.
  std::filesystem::path temporary_folder;  // $TMPDIR.
};

Process this_process();

// The file that this process runs. Empty if that cannot be told.
std::filesystem::path this_executable();

// Empty for a variable that is not set.
std::string_view environment(const char* name);

// Whether an entry of KOKKOS_TOOLS_LIBS is some libkstat.so, by its file's name alone.
bool names_kstat(std::string_view tool);

std::uint64_t nanoseconds_since_1970();

// Expands %p, %r, %h, %e and %%, and makes the path absolute. A folder gets the default name inside it. One of several
// ranks gets its rank, and a fork its host and ID, into a name that would not tell it from the others.
std::filesystem::path output_path(std::string_view pattern, const Process& process);

// Where to save if the output cannot be written, the best first: the current folder, $TMPDIR and /tmp.
std::vector<std::filesystem::path> fallback_paths(const Process& process);

// `app.db` and "x" give `app.x.db`.
std::filesystem::path with_infix(const std::filesystem::path& path, const std::string& infix);

}  // namespace kstat
