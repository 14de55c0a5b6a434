#include "commands/commands.hpp"
#include "commands/destination.hpp"
#include "commands/installation.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

int print_flags() {
  const std::string header = hook_header();
  const std::string quoted = shell_quoted(header);
  if (quoted != header) notify("the path is quoted, which suits CXXFLAGS and Makefiles; in a shell, use eval");
  Destination destination("");
  destination.stream() << "-include " << quoted << '\n';
  destination.close();
  return exit_done;
}

}  // namespace

Command flags_command() {
  return {"flags",
          "Print the compiler flag that adds the hook",
          {"g++ $(kstat flags) -c app.cpp", "CXXFLAGS=\"$(kstat flags)\" cmake -S . -B build"},
          {},
          print_flags};
}

}  // namespace kstat::commands
