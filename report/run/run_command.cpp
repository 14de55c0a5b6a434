#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "frontend/inputs.hpp"
#include "frontend/installation.hpp"
#include "frontend/overwriting.hpp"
#include "frontend/progress.hpp"
#include "frontend/typed_command.hpp"
#include "profile/job_notes.hpp"
#include "profile/merge.hpp"
#include "read/binary/scan.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/input_gaps.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "run/announcing.hpp"
#include "run/child.hpp"
#include "run/tool_variables.hpp"
#include "store/draft.hpp"
#include "store/output.hpp"
#include "store/read.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

struct RunOptions {
  std::string output;
  bool pointers = false;
  CommandLine command;
};

struct RunFiles {
  RunFiles(const fs::path& path, const Process& process)
      : output(path, process, nanoseconds_since_1970(), notify), folder(make_parts_folder(path)) {}

  Output output;
  fs::path folder;  // Where its processes save.
};

// A job that has waited in a queue must not fail for a mistyped folder, or a full disk.
RunFiles open_run_files(const fs::path& wanted, const Process& process) {
  try {
    return {wanted, process};
  } catch (const Error& error) {
    for (const fs::path& path : fallback_paths(process)) {
      try {
        RunFiles files(path, process);
        notify(fmt::format("{}; saving to {} instead", error.what(), path.string()));
        return files;
      } catch (const Error&) {
        // The first cause is the one that the user can act on.
      }
    }
    throw;
  }
}

void retire_earlier(const fs::path& path, const Process& process) {
  if (!looks_like_profile(path)) return;
  try {
    Output(path, process, nanoseconds_since_1970(), notify).retire_earlier();
  } catch (const Error& error) {
    notify(error.what());
  }
  if (looks_like_profile(path)) notify(path.string() + " is another run's, and stays as it is");
}

// Why no process could have saved in the folder. Empty if one could.
std::string fault_of(const fs::path& folder, const Process& process) {
  try {
    Draft(folder, process).write({});
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

// Where each rank has a kstat of its own, only the first prints what holds for all.
bool is_first_or_only_rank(const Process& process) { return !process.has_peers || process.rank == 0U; }

// A launcher comes before its program, so it is the last word that is a binary's path.
std::string doctor_advice(const std::vector<std::string>& command) {
  const auto program = std::find_if(command.rbegin(), command.rend(), [](const std::string& word) {
    std::error_code ignored;
    return fs::is_regular_file(word, ignored) && binary::is_binary(word);
  });
  if (program == command.rend()) return "kstat doctor PROGRAM checks most of these";
  return "to check most of these: kstat doctor " + path_argument(*program);
}

void explain_silence(const Outcome& outcome, const fs::path& folder, const Process& process,
                     const std::vector<std::string>& command) {
  if (folded(environment("KSTAT_MODE")) == "off") {
    if (is_first_or_only_rank(process)) notify("nothing was recorded, since KSTAT_MODE is off");
    return;
  }
  if (const std::string fault = fault_of(folder, process); !fault.empty()) {
    return notify(fmt::format("nothing was saved in {}: {}", folder.parent_path().string(), fault));
  }
  if (!is_first_or_only_rank(process))
    return notify(fmt::format("nothing was recorded on rank {}", process.rank.value_or(0)));
  notify("nothing was recorded. The usual reasons:");
  if (outcome.signal != 0 || outcome.exit_status != 0) {
    notify("  the program ended before its first launch");
  }
  if (const std::string front = tool_in_front(); !front.empty()) {
    notify("  " + front + " comes before kstat in KOKKOS_TOOLS_LIBS, and did not load it");
  }
  notify("  the program did not call Kokkos::initialize, or names another tool with --kokkos-tools-libs");
  notify("  it is linked with -static, or its Kokkos was built without Kokkos_ENABLE_LIBDL, and cannot load tools");
  notify("  a launcher or container did not pass on KOKKOS_TOOLS_LIBS and KSTAT_DB, or cannot see their paths");
  notify("  the command left the program running in the background; it will save its own file, and say where");
  notify(doctor_advice(command));
}

void announce(const Profile& profile, const fs::path& output, const Process& process) {
  const std::string kernels = render::counted(profile.kernels.size(), "kernel");
  const fs::path near = fs::proximate(output);
  const fs::path path = *near.begin() == ".." ? output : near;
  std::vector<std::string> losses = lost_processes(profile);
  if (!process.rank) append(losses, missing_ranks(profile));
  if (!process.has_peers) {
    const std::string from = profile.runs.size() > 1 ? " from " + render::counted(profile.runs.size(), "process") : "";
    announce_saved("saved " + kernels + from, losses, "next: kstat report " + path_argument(path));
  } else if (is_first_or_only_rank(process)) {
    std::string name = path;
    const std::size_t infix = name.rfind(".rank0");
    const bool has_infix = infix != std::string::npos && name.substr(infix + 6) == path.extension();
    announce_saved(fmt::format("saved {} of rank 0 in {}, and each rank saves its own file", kernels, path.string()),
                   losses,
                   has_infix ? "next: kstat report " + load::rank_files(name.erase(infix, 6))
                             : "kstat report takes them all at once");
  } else {
    notify_all(losses);
  }
}

// Every finished file, and so also NAME.db.1: a process moves that aside if an earlier one had its ID.
std::vector<fs::path> parts_in(const fs::path& folder) {
  std::vector<fs::path> parts;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".tmp") parts.push_back(entry.path());
  }
  return parts;
}

// Copies the members into the database, so that `explain` still works after a rebuild. The counts were saved first, in
// case reading the debug info fails.
void save_binary_facts(Profile& profile, Output& output) {
  if (!load::add_binary_facts_within(profile, std::chrono::seconds(5))) {
    notify("stopped reading debug info after 5 s; kstat merge saves the members of the remaining functors");
  }
  const auto was_read = [](const auto& site) { return site.second.linkage.route != Route::unknown; };
  if (std::any_of(profile.sites.begin(), profile.sites.end(), was_read) || profile.has_graphs()) output.save(profile);
}

// A part is removed only once its run is in the output.
void gather(const fs::path& folder, const std::vector<fs::path>& parts, Output& output, const Process& process) {
  Profile profile;
  std::vector<fs::path> gathered;
  Progress progress("gathering " + render::counted(parts.size(), "file"), parts.size());
  for (const fs::path& part : parts) {
    try {
      merge(profile, read_profile(part));
      gathered.push_back(part);
    } catch (const Error& error) {
      notify(error.what() + std::string("; left where it is"));
    }
    progress.advance();
  }
  for (auto& [id, run] : profile.runs) {
    if (run.rank && !process.has_peers) run.notes[note::whole_command] = 1;
  }
  if (!gathered.empty()) {
    output.save(profile);
    if (is_first_or_only_rank(process)) save_binary_facts(profile, output);
    announce(profile, output.path(), process);
  }
  std::error_code ignored;
  for (const fs::path& part : gathered) fs::remove(part, ignored);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".tmp") fs::remove(entry, ignored);
  }
  fs::remove(folder, ignored);
}

int run(const RunOptions& options) {
  const std::vector<std::string>& command = options.command.words;
  const fs::path library = tool_library();
  Process process = this_process();
  process.program = fs::path(command.front()).filename();
  std::string pattern = options.output.empty() ? std::string(environment("KSTAT_DB")) : options.output;
  if (pattern.empty()) pattern = default_output;
  const fs::path wanted = output_path(pattern, process);
  refuse_overwriting(wanted, command);
  auto [output, folder] = open_run_files(wanted, process);
  retire_earlier(wanted, process);
  // A job with no ranks may have left the plain name.
  Process alone = process;
  alone.has_peers = false;
  if (const fs::path plain = output_path(pattern, alone); is_first_or_only_rank(process) && plain != wanted)
    retire_earlier(plain, process);
  retire_higher_ranks(pattern, process, nanoseconds_since_1970(), notify);

  Outcome outcome;
  try {
    set_tool_variables(library, parts_pattern(folder), command);
    if (options.pointers) setenv("KSTAT_POINTERS", "1", 1);  // NOLINT(concurrency-mt-unsafe): there is one thread.
    outcome = run_child(command);
  } catch (const Error&) {
    fs::remove(folder);
    throw;
  }
  if (outcome.start_error != 0) {
    notify(fmt::format("cannot run {}: {}", command.front(), std::generic_category().message(outcome.start_error)));
  }
  try {
    if (!fs::exists(folder)) {
      notify("nothing was saved, since " + folder.string() + " was removed during the run");
      return pass_on(outcome);
    }
    const std::vector<fs::path> parts = parts_in(folder);
    if (parts.empty() && outcome.start_error == 0) explain_silence(outcome, folder, process, command);
    gather(folder, parts, output, process);
  } catch (const std::exception& error) {
    notify(fmt::format("{}; each process's file is still in {}", error.what(), folder.string()));
  }
  return pass_on(outcome);
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  return {
      "run",
      "Run a command, and record the kernels of all its processes",
      {"kstat run -o app.db -- ./app input.txt"},
      {{"-o,--output", "FILE", "The database; by default $KSTAT_DB, or kstat.PROGRAM.HOST.PID.db", &options->output},
       {"--pointers", "", "Also note where each kernel's pointers point, for kstat lint", &options->pointers},
       {"COMMAND", "", "The program and its arguments", &options->command}},
      [=] { return run(*options); }};
}

}  // namespace kstat
