#pragma once

#include <optional>
#include <string>

#include "model/rows/rows.hpp"

namespace kstat::load {

// An input that was read.
struct Loaded {
  std::string name;  // As the user gave it.
  Profile profile = {};
};

// Whether it has a run, and nothing of a GPU build.
bool is_host_run(const Profile& profile);

// A profile with its rows, which point into it.
class Build {
 public:
  // Throws an Error if the target is no GPU build.
  Build(Loaded input, RulesChoice rules, std::optional<Loaded> target = std::nullopt);
  Build(std::string name, Lock lock);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  const Side& side() const { return side_; }
  Side& side() { return side_; }
  Profile& profile() { return profile_; }
  // What was asked for, with the target's backend where none was.
  RulesChoice rules() const { return rules_; }

  // Throws an Error that lists the architectures that it has, unless `arch` is one. A host run takes any known GPU.
  void choose(const std::string& arch);

  // The same for a baseline, which may lack it.
  void choose_if_there(const std::string& arch);

  // After layouts or device code were added to the profile. The rows keep their names and their order.
  void take_new_facts();

 private:
  Lock lock_;
  Profile profile_;
  RulesChoice rules_;
  Side side_;
  std::string arch_;
};

}  // namespace kstat::load
