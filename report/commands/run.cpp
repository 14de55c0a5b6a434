#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "commands/child.hpp"
#include "commands/inputs.hpp"
#include "commands/installation.hpp"
#include "commands/layouts.hpp"
#include "commands/progress.hpp"
#include "commands/tool_variables.hpp"
#include "render/units.hpp"
#include "store/error.hpp"
#include "store/merge.hpp"
#include "store/output.hpp"
#include "store/read.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

namespace fs = std::filesystem;

struct RunOptions {
  std::string output;
  CommandLine command;
};

// A folder beside the output, where each process saves its own file. The output's file system is the one most likely
// to be shared by all nodes.
fs::path make_parts_folder(const fs::path& output) {
  constexpr std::size_t longest_stem = 200;  // Leaves room for the rest in a file's name.
  std::string name =
      output.parent_path() / (output.filename().string().substr(0, longest_stem) + parts_infix + "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder beside " + output.string(), errno);
  return name;
}

std::string without_placeholders(const std::string& path) {
  std::string escaped;
  for (const char c : path) escaped += c == '%' ? "%%" : std::string(1, c);
  return escaped;
}

// A job that has waited in a queue must not fail for a mistyped folder.
Output open_output(const std::string& pattern, const Process& process) {
  const std::uint64_t now = nanoseconds_since_1970();
  try {
    return {output_path(pattern, process), process, now, notify};
  } catch (const Error& error) {
    for (const fs::path& path : fallback_paths(process)) {
      try {
        Output output(path, process, now, notify);
        notify(fmt::format("{}; saving to {} instead", error.what(), path.string()));
        return output;
      } catch (const Error&) {
        // The first cause is the one that the user can act on.
      }
    }
    throw;
  }
}

// Where each rank has a kstat of its own, one speaks for all.
bool speaks(const Process& process) { return !process.has_peers || process.rank == 0U; }

void explain_silence(const Outcome& outcome, const Process& process) {
  if (folded(environment("KSTAT_MODE")) == "off") {
    if (speaks(process)) notify("nothing was recorded, since KSTAT_MODE is off");
    return;
  }
  if (!speaks(process)) return notify(fmt::format("nothing was recorded on rank {}", process.rank.value_or(0)));
  notify("nothing was recorded. The usual reasons:");
  if (outcome.signal != 0 || outcome.exit_status != 0) {
    notify("  the program ended before the first snapshot (KSTAT_FLUSH sets how soon that is)");
  }
  notify("  the program did not call Kokkos::initialize, or names another tool with --kokkos-tools-libs");
  notify("  its Kokkos was built without Kokkos_ENABLE_LIBDL, and cannot load tools");
  notify("  a launcher or container did not pass on KOKKOS_TOOLS_LIBS and KSTAT_DB, or cannot see their paths");
  notify("  the command left the program running in the background; it will save its own file, and say where");
  notify("kstat doctor PROGRAM checks most of these");
}

void announce(const Profile& profile, const fs::path& output, const Process& process) {
  const std::string kernels = render::counted(profile.kernels.size(), "kernel");
  const fs::path near = fs::proximate(output);
  const fs::path path = *near.begin() == ".." ? output : near;
  if (!process.has_peers) {
    const std::string from = profile.runs.size() > 1 ? " from " + render::counted(profile.runs.size(), "process") : "";
    notify(fmt::format("saved {}{}; next: kstat report {}", kernels, from, shell_quoted(path.string())));
  } else if (speaks(process)) {
    std::string name = path;
    const std::size_t infix = name.rfind(".rank0");
    const bool has_infix = infix != std::string::npos && name.substr(infix + 6) == path.extension();
    notify(fmt::format(
        "saved {} of rank 0 in {}, and each rank saves its own file; {}", kernels, path.string(),
        has_infix ? "next: kstat report " + rank_files(name.erase(infix, 6)) : "kstat report takes them all at once"));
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

// So that the file explains itself after a rebuild. The counts are safe by now, whatever the debug info holds.
void save_layouts(Profile& profile, Output& output) {
  const std::map<Id, Layout> before = profile.layouts;
  if (!add_layouts_within(profile, std::chrono::seconds(5))) {
    notify("stopped reading debug info after 5 s; kstat merge saves the members of the remaining functors");
  }
  if (profile.layouts != before) output.save(profile);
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
  if (!gathered.empty()) {
    output.save(profile);
    if (speaks(process)) save_layouts(profile, output);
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
  Output output = open_output(pattern, process);

  const fs::path folder = make_parts_folder(output.path());
  Outcome outcome;
  try {
    set_tool_variables(library, without_placeholders(folder) + "/%h.%p.db", command);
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
    if (parts.empty() && outcome.start_error == 0) explain_silence(outcome, process);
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
      "Run a command, and record the kernels of all its processes in one file",
      {"kstat run -o app.db -- ./app input.txt"},
      {{"-o,--output", "FILE", "The database; by default $KSTAT_DB, or kstat.PROGRAM.HOST.PID.db", &options->output},
       {"COMMAND", "", "The program and its arguments", &options->command}},
      [=] { return run(*options); }};
}

}  // namespace kstat::commands
