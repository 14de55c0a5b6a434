// The inputs of diff and check, which may also be binaries.
#pragma once

#include "analysis/diff.hpp"
#include "commands/inputs.hpp"

namespace kstat::commands {

// A profile with its rows, which point into it.
class Build {
 public:
  // It scans each input that is an ELF file or an archive.
  Build(const Inputs& inputs, RulesChoice rules);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  const Side& side() const { return side_; }
  // Reads the members that the database lacks from debug info.
  void find_members();

 private:
  Profile profile_;
  Side side_;
};

}  // namespace kstat::commands
