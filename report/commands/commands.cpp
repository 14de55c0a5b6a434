#include "commands/commands.hpp"

#include <iostream>

#include "store/text.hpp"

namespace kstat::commands {

std::vector<Command> all_commands() {
  return {
      flags_command(),
      run_command(),
      report_command(),
      export_command(),
  };
}

void notify(const std::string& message) { std::cerr << "kstat: " + printable(message) + '\n'; }

}  // namespace kstat::commands
