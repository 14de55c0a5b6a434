#include "commands/commands.hpp"

#include <iostream>

#include "commands/progress.hpp"
#include "store/text.hpp"

namespace kstat::commands {

std::vector<Command> all_commands() {
  return {
      flags_command(),   run_command(),    report_command(),   export_command(), scan_command(),
      explain_command(), diff_command(),   check_command(),    study_command(),  merge_command(),
      ctl_command(),     doctor_command(), generate_command(),
  };
}

void notify(const std::string& message) {
  Progress::erase();
  std::cerr << "kstat: " + printable(message) + '\n';
}

}  // namespace kstat::commands
