// Times the user's --run command. Each measurement begins with one run that does not count.
#pragma once

#include <filesystem>
#include <map>

#include "profile/profile.hpp"
#include "tune/shell.hpp"
#include "tune/times.hpp"

namespace kstat {

struct Timing {
  const Shell& shell;
  std::string command;
  std::uint64_t runs;
  std::filesystem::path folder;  // Where the runs may save for a while.

  // With a fence after each kernel. By site, for those that every run launched.
  std::map<Id, Times> of_kernels() const;
  // With no tool and no fences.
  Times of_whole_runs() const;
};

}  // namespace kstat
