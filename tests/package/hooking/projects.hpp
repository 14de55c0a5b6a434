// Builds the projects in tests/package/projects, whose files compile only if the hook came first.
#pragma once

#include <cstddef>
#include <string>

#include "harness/files.hpp"
#include "harness/process.hpp"

namespace kstat::test {

// A copy of the projects in the current folder.
struct Projects : Scratch {
  Projects();

  // The argument that `kstat flags --cmake` prints.
  static std::string hook_argument();

  // The same from a copy of the installation in `prefix`.
  std::string hook_argument_in(const std::string& prefix) const;

  // The arguments that `kstat flags --cmake --debug` prints.
  static Words debug_arguments();

  // The command that compiles `target` in a build folder of Ninja's.
  static std::string command_of(const std::string& folder, const std::string& target);

  // Returns how many files it compiled. Throws if a step fails or CMake warns.
  static std::size_t build(const std::string& source, const std::string& folder, const Words& arguments);
};

}  // namespace kstat::test
