#include "commands/builds.hpp"

#include <algorithm>

#include "binary/scan.hpp"
#include "commands/layouts.hpp"
#include "render/units.hpp"
#include "store/merge.hpp"

namespace kstat::commands {
namespace {

Profile load(Inputs inputs) {
  const auto binaries = std::stable_partition(inputs.paths.begin(), inputs.paths.end(),
                                              [](const std::string& path) { return !binary::is_binary(path); });
  Profile profile;
  if (binaries != inputs.paths.end())
    profile = binary::scan({binaries, inputs.paths.end()}, {inputs.keep_going, notify});
  inputs.paths.erase(binaries, inputs.paths.end());
  if (!inputs.paths.empty()) merge(profile, inputs.load());
  return profile;
}

std::string name_of(const std::vector<std::string>& paths) {
  return paths.size() == 1 ? paths.front() : paths.front() + " and " + render::counted(paths.size() - 1, "other");
}

}  // namespace

Build::Build(const Inputs& inputs, RulesChoice rules)
    : profile_(load(inputs)), side_{name_of(inputs.paths), profile_, kernel_rows(profile_, rules)} {}

void Build::find_members() { add_layouts(profile_); }

}  // namespace kstat::commands
