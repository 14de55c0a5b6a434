#include "frontend/command.hpp"

#include <iostream>

#include "frontend/progress.hpp"
#include "support/text.hpp"

namespace kstat {

std::vector<Command> all_commands() {
  return {
      flags_command(), run_command(),   report_command(), export_command(),   scan_command(), explain_command(),
      diff_command(),  check_command(), lint_command(),   steps_command(),    tune_command(), study_command(),
      merge_command(), ctl_command(),   doctor_command(), generate_command(),
  };
}

void notify(const std::string& message) {
  Progress::erase();
  std::cerr << "kstat: " + printable(message) + '\n';
}

}  // namespace kstat
