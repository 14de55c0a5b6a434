#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "commands/child.hpp"
#include "commands/inputs.hpp"
#include "commands/installation.hpp"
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
  std::string name = output.string() + ".parts-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder beside " + output.string(), errno);
  return name;
}

std::string without_placeholders(const std::string& path) {
  std::string escaped;
  for (const char c : path) escaped += c == '%' ? "%%" : std::string(1, c);
  return escaped;
}

void explain_silence(const Outcome& outcome) {
  if (folded(environment("KSTAT_MODE")) == "off") return notify("nothing was recorded, since KSTAT_MODE is off");
  notify("nothing was recorded. The usual reasons:");
  if (outcome.signal != 0 || outcome.exit_status != 0) {
    notify("  the program ended before the first snapshot (KSTAT_FLUSH sets how soon that is)");
  }
  notify("  the program did not call Kokkos::initialize, or names another tool with --kokkos-tools-libs");
  notify("  its Kokkos was built without Kokkos_ENABLE_LIBDL, and cannot load tools");
  notify("  a launcher or container did not pass on KOKKOS_TOOLS_LIBS and KSTAT_DB, or cannot see their paths");
}

// A part is removed only once its run is in the output.
void gather(const fs::path& folder, Output& output, const Outcome& outcome) {
  const std::vector<fs::path> parts = databases_in(folder);
  if (parts.empty() && outcome.start_error == 0) explain_silence(outcome);
  Profile profile;
  std::vector<fs::path> gathered;
  for (const fs::path& part : parts) {
    try {
      merge(profile, read_profile(part));
      gathered.push_back(part);
    } catch (const Error& error) {
      notify(error.what() + std::string("; left where it is"));
    }
  }
  if (!gathered.empty()) {
    output.save(profile);
    notify(fmt::format("saved {}; next: kstat report {}", render::counted(profile.kernels.size(), "kernel"),
                       shell_quoted(fs::proximate(output.path()).string())));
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
  Output output(output_path(pattern, process), process, nanoseconds_since_1970(), notify);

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
    gather(folder, output, outcome);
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
