// Shell commands for kstat tune --build.
#pragma once

#include <string>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "support/text.hpp"

namespace kstat::test {

inline std::string command_line(const Words& words) {
  std::string line;
  for (const std::string& word : words) line += shell_quoted(word) + ' ';
  return line;
}

// Compiles programs/PROGRAM.cpp with tuning.hpp into PROGRAM.o, and adds a line to the file `builds`. Like ccache, it
// compiles each tuning once, and keeps the result in `objects`.
inline std::string tuned_compilation(const std::string& program, const std::string& toolchain,
                                     const Words& flags = {}) {
  const Words files{"-c", source_path("tests/gpu/programs/" + program + ".cpp")};
  return R"sh(echo >>builds; mkdir -p objects; object="objects/$(sed -n '/^#define/,$p' tuning.hpp | cksum | tr -d ' ').o"; [ -e "$object" ] || )sh" +
         command_line(with_toolchain(toolchain, flags + files)) + "$(" +
         command_line(kstat({"flags", "--tuning", "tuning.hpp"})) + R"sh() -o "$object" && cp "$object" )sh" + program +
         ".o";
}

}  // namespace kstat::test
