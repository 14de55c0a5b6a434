#include <fmt/format.h>

#include <memory>

#include "frontend/command.hpp"
#include "frontend/destination.hpp"
#include "frontend/installation.hpp"
#include "setup/debug_flags.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tune/header_file.hpp"

namespace kstat {
namespace {

struct FlagsOptions {
  bool reflect = false;
  bool cmake = false;
  bool debug = false;
  std::string compiler;
  std::vector<std::string> tuning;
};

// The compiler that Make or CMake would take, unless one is named.
std::string chosen_compiler(const FlagsOptions& options) {
  if (!options.compiler.empty()) return options.compiler;
  if (!environment("CXX").empty()) return std::string(environment("CXX"));
  notify("CXX is not set, so these flags are for c++; name another compiler with --compiler");
  return "c++";
}

int print_flags(const FlagsOptions& options) {
  if (options.cmake && options.reflect)
    throw Error("with --cmake, put -DKSTAT_REFLECT in CMAKE_CXX_FLAGS instead of --reflect");
  if (options.tuning.size() > 1) throw Error("--tuning may be given once");
  if (!options.compiler.empty() && options.cmake) throw Error("with --cmake, leave out --compiler: CMake knows it");
  if (!options.compiler.empty() && !options.debug) throw Error("--compiler needs --debug");
  bool is_quoted = false;
  const auto quoted = [&](const std::string& path) {
    is_quoted = is_quoted || shell_quoted(path) != path;
    return shell_quoted(path);
  };
  std::string flags = options.cmake ? "-DCMAKE_PROJECT_INCLUDE_BEFORE=" + quoted(cmake_everywhere())
                                    : "-include " + quoted(hook_header());
  for (const std::string& tuning : options.tuning) {
    require_tuning_header(tuning);
    const std::string path = quoted(std::filesystem::weakly_canonical(std::filesystem::absolute(tuning)));
    // The hook reads the header's macro, and so comes after it.
    flags =
        options.cmake ? fmt::format("{} -DKSTAT_TUNING={}", flags, path) : fmt::format("-include {} {}", path, flags);
  }
  if (options.debug) flags += options.cmake ? " -DKSTAT_DEBUG=ON" : ' ' + debug_flags(chosen_compiler(options));
  if (is_quoted) notify("the path is quoted, which suits CXXFLAGS and Makefiles; in a shell, use eval");
  Destination destination("");
  destination.stream() << flags << (options.reflect ? " -DKSTAT_REFLECT" : "") << '\n';
  destination.close();
  return exit_done;
}

}  // namespace

Command flags_command() {
  const auto options = std::make_shared<FlagsOptions>();
  return {
      "flags",
      "Print the flags that add the hook, which records kernels' sizes",
      {"g++ $(kstat flags) -c app.cpp", "nvcc $(kstat flags --debug --compiler nvcc) -c app.cu",
       "cmake -S . -B build $(kstat flags --cmake --debug)"},
      {{"--cmake", "", "Print the CMake argument that hooks every target", &options->cmake},
       {"--debug", "", "Also print the flags that give kstat members and source lines", &options->debug},
       {"--compiler", "COMMAND", "The compiler that --debug is for; by default $CXX, or else c++", &options->compiler},
       {"--tuning", "FILE", "Also apply this header from kstat tune", &options->tuning},
       {"--reflect", "", "Also record the members of aggregates, with no debug info", &options->reflect}},
      [=] { return print_flags(*options); }};
}

}  // namespace kstat
