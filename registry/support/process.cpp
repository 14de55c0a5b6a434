#include "support/process.hpp"

#include <unistd.h>

#include <array>
#include <charconv>
#include <chrono>
#include <cstdlib>

namespace kstat {
namespace {

struct Launcher {
  const char* rank;
  const char* size;
  std::array<const char*, 2> job;  // Together these name the job.
};

// An MPI's own launcher comes before the scheduler's, since `mpirun` inside a job inherits the scheduler's variables.
constexpr std::array<Launcher, 7> launchers{
    {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", {"PMIX_NAMESPACE"}},
     {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", {}},
     {"PMI_RANK", "PMI_SIZE", {}},
     {"PALS_RANKID", "PMI_SIZE", {"PALS_APID"}},
     {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", {"FLUX_JOB_ID"}},
     {"PMIX_RANK", "SLURM_STEP_NUM_TASKS", {"PMIX_NAMESPACE"}},
     {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {"SLURM_JOB_ID", "SLURM_STEP_ID"}}}};

std::optional<std::uint32_t> number_in(const char* variable) {
  const std::string_view text = environment(variable);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// A batch script's own process has SLURM_PROCID too, but belongs to no job step.
bool in_batch_script(const Launcher& launcher) {
  return std::string_view(launcher.rank) == "SLURM_PROCID" && number_in(launcher.rank) == 0U &&
         !environment("SLURM_JOB_ID").empty() && environment("SLURM_STEP_ID").empty();
}

// The number of ranks. PMIx has no variable for it, so Slurm's is used, but only if Slurm itself started the ranks:
// an `mpirun` inside a job step may start another number.
std::optional<std::uint32_t> size_from(const Launcher& launcher) {
  const bool is_pmix = std::string_view(launcher.rank) == "PMIX_RANK";
  const std::string_view job = environment("PMIX_NAMESPACE");
  const bool is_of_slurm = job.empty() || job.rfind("slurm.", 0) == 0;
  return !is_pmix || is_of_slurm ? number_in(launcher.size) : std::nullopt;
}

struct Expansion {
  std::string name;
  bool has_pid = false;
  bool has_rank = false;
};

Expansion expand(std::string_view pattern, const Process& process) {
  Expansion result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char code = pattern[i] == '%' && i + 1 < pattern.size() ? pattern[i + 1] : '\0';
    if (code == '\0' || std::string_view("prhe%").find(code) == std::string_view::npos) {
      result.name += pattern[i];
      continue;
    }
    ++i;
    result.has_pid = result.has_pid || code == 'p';
    result.has_rank = result.has_rank || code == 'r';
    if (code == 'p') result.name += std::to_string(process.pid);
    if (code == 'r') result.name += std::to_string(process.rank.value_or(0));
    if (code == 'h') result.name += process.host;
    if (code == 'e') result.name += process.program;
    if (code == '%') result.name += '%';
  }
  return result;
}

}  // namespace

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value != nullptr ? value : "";
}

bool names_kstat(std::string_view tool) { return tool.substr(tool.rfind('/') + 1).rfind("libkstat.so", 0) == 0; }

std::uint64_t nanoseconds_since_1970() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(std::chrono::nanoseconds(now).count());
}

std::filesystem::path this_executable() {
  std::error_code ignored;
  std::string path = std::filesystem::read_symlink("/proc/self/exe", ignored);
  // Linux adds this to the path once the file has been replaced, as by a rebuild.
  constexpr std::string_view deleted = " (deleted)";
  if (path.size() > deleted.size() && path.rfind(deleted) == path.size() - deleted.size()) {
    path.resize(path.size() - deleted.size());
  }
  return path;
}

Process this_process() {
  Process process;
  const std::filesystem::path executable = this_executable();
  process.program = executable.empty() ? program_invocation_short_name : executable.filename().string();
  std::array<char, 256> host{};
  if (gethostname(host.data(), host.size() - 1) == 0) process.host = host.data();
  process.pid = static_cast<std::uint32_t>(getpid());
  std::error_code ignored;
  process.folder = std::filesystem::current_path(ignored);
  process.temporary_folder = environment("TMPDIR");
  for (const Launcher& launcher : launchers) {
    if (!number_in(launcher.rank) || in_batch_script(launcher)) continue;
    process.rank = number_in(launcher.rank);
    process.ranks_in_job = size_from(launcher);
    process.has_peers = process.rank != 0U || process.ranks_in_job != 1U;
    for (const char* variable : launcher.job) {
      if (variable != nullptr && !environment(variable).empty()) process.job.append(environment(variable)) += '.';
    }
    break;
  }
  return process;
}

std::filesystem::path output_path(std::string_view pattern, const Process& process) {
  const auto [name, has_pid, has_rank] = expand(pattern, process);
  std::error_code ignored;
  std::filesystem::path path =
      (process.folder.empty() ? std::filesystem::current_path(ignored) : process.folder) / name;
  if (!path.has_filename() || std::filesystem::is_directory(path, ignored)) {
    return path / output_path(default_output, process).filename();
  }
  if (has_pid) return path;
  if (process.has_peers && !has_rank) path = with_infix(path, "rank" + std::to_string(process.rank.value_or(0)));
  return process.is_fork ? with_infix(path, process.host + '.' + std::to_string(process.pid)) : path;
}

std::vector<std::filesystem::path> fallback_paths(const Process& process) {
  const std::filesystem::path here = output_path(default_output, process);
  std::vector paths{here};
  if (!process.temporary_folder.empty())
    paths.push_back(here.parent_path() / process.temporary_folder / here.filename());
  paths.push_back("/tmp" / here.filename());
  return paths;
}

std::filesystem::path with_infix(const std::filesystem::path& path, const std::string& infix) {
  return path.parent_path() / (path.stem().string() + '.' + infix + path.extension().string());
}

}  // namespace kstat
