// The list of commands. Each is defined in its feature's folder.
#include "cli/commands.hpp"

namespace kstat {

Command flags_command();
Command run_command();
Command report_command();
Command export_command();
Command scan_command();
Command merge_command();
Command ctl_command();
Command doctor_command();
Command generate_command();
Command explain_command();
Command diff_command();
Command check_command();
Command study_command();
Command tune_command();
Command lint_command();
Command steps_command();

std::vector<Command> all_commands(SettingsChoice& choice) {
  std::vector<Command> commands;
  const auto add = [&](const char* purpose, std::initializer_list<Command (*)()> makers) {
    for (const auto make : makers) commands.emplace_back(make()).purpose = purpose;
  };
  add("Catch faults before they are merged", {check_command, lint_command, diff_command});
  add("Find what to make faster", {report_command, scan_command, explain_command, steps_command, tune_command});
  add("Record a run", {run_command, merge_command, ctl_command});
  add("Study the data", {study_command, export_command});
  add("Set up", {flags_command, doctor_command, generate_command});
  for (Command& command : commands) {
    command.options.push_back(
        {"--config", "FILE", "Read these settings, and not the nearest kstat.toml", &choice.file});
    command.options.push_back({"--no-config", "", "Read no kstat.toml", &choice.reads_none});
  }
  return commands;
}

}  // namespace kstat
