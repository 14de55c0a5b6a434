#include <memory>

#include "commands/commands.hpp"
#include "commands/destination.hpp"
#include "commands/installation.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

int print_flags(bool reflect) {
  const std::string header = hook_header();
  const std::string quoted = shell_quoted(header);
  if (quoted != header) notify("the path is quoted, which suits CXXFLAGS and Makefiles; in a shell, use eval");
  Destination destination("");
  destination.stream() << "-include " << quoted << (reflect ? " -DKSTAT_REFLECT" : "") << '\n';
  destination.close();
  return exit_done;
}

}  // namespace

Command flags_command() {
  const auto reflect = std::make_shared<bool>(false);
  return {
      "flags",
      "Print the compiler flag that adds the hook",
      {"g++ $(kstat flags) -c app.cpp", "CXXFLAGS=\"$(kstat flags)\" cmake -S . -B build"},
      {{"--reflect", "", "Also record the members of aggregates, with no debug info; needs Boost.PFR", reflect.get()}},
      [=] { return print_flags(*reflect); }};
}

}  // namespace kstat::commands
