#include <memory>

#include "commands/commands.hpp"
#include "commands/destination.hpp"
#include "commands/installation.hpp"
#include "store/error.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

struct FlagsOptions {
  bool reflect = false;
  bool cmake = false;
};

int print_flags(const FlagsOptions& options) {
  if (options.cmake && options.reflect)
    throw Error("with --cmake, put -DKSTAT_REFLECT in CMAKE_CXX_FLAGS instead of --reflect");
  const std::string path = options.cmake ? cmake_everywhere() : hook_header();
  const std::string quoted = shell_quoted(path);
  if (quoted != path) notify("the path is quoted, which suits CXXFLAGS and Makefiles; in a shell, use eval");
  Destination destination("");
  destination.stream() << (options.cmake ? "-DCMAKE_PROJECT_INCLUDE=" : "-include ") << quoted
                       << (options.reflect ? " -DKSTAT_REFLECT" : "") << '\n';
  destination.close();
  return exit_done;
}

}  // namespace

Command flags_command() {
  const auto options = std::make_shared<FlagsOptions>();
  return {"flags",
          "Print the compiler flag that adds the hook",
          {"g++ $(kstat flags) -c app.cpp", "cmake -S . -B build $(kstat flags --cmake)"},
          {{"--cmake", "", "Print the CMake argument that hooks every target", &options->cmake},
           {"--reflect", "", "Also record the members of aggregates, with no debug info; needs Boost.PFR",
            &options->reflect}},
          [=] { return print_flags(*options); }};
}

}  // namespace kstat::commands
