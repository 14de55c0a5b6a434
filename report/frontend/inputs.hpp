// The `INPUT…` arguments that most commands take.
#pragma once

#include <memory>

#include "frontend/command.hpp"
#include "read/load/build.hpp"
#include "read/load/load.hpp"

namespace kstat {

// Whether to ask the binaries that a database names for what it lacks.
enum class ExtraFacts : std::uint8_t { as_saved, from_binaries };

// What a lock keeps of the text of --rules.
std::string rules_in_lock(const std::string& rules);

struct Inputs {
  std::vector<std::string> paths;
  bool keep_going = false;
  Timelines timelines = Timelines::skip;
  bool prefers_binaries = false;
  std::vector<std::string> targets = {};
  std::string arch = {};
  bool all_kernels = false;
  bool needs_runs = false;
  load::Need need = load::Need::all;
  bool may_lack_arch = false;

  // INPUT, then `others`, then --keep-going.
  std::vector<Option> options(std::vector<Option> others);
  Option target_option();
  Option arch_option();
  Option all_kernels_option();
  // Another input of the same command.
  Inputs with_paths(std::vector<std::string> others) const {
    return {.paths = std::move(others), .arch = arch, .all_kernels = all_kernels};
  }
  // One side of a comparison, which may be a lock. `rules` is the text of --rules.
  std::unique_ptr<load::Build> side(const std::string& rules) const;

  // `read` turns the request, which reports to the terminal, into a profile.
  load::Loaded load(const std::function<Profile(const load::Request&)>& read = load::profile_of) const;
  std::unique_ptr<load::Build> build(RulesChoice rules, ExtraFacts facts) const { return build(load(), rules, facts); }
  std::unique_ptr<load::Build> build(load::Loaded input, RulesChoice rules, ExtraFacts facts) const;
};

}  // namespace kstat
