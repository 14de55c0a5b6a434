#include "commands/layouts.hpp"

#include "dwarf/layouts.hpp"

namespace kstat::commands {
namespace {

// False if the time ran out.
bool add(Profile& profile, const dwarf::Search& search) {
  std::map<std::pair<std::string, std::string>, std::map<Id, const Site*>> by_module;
  for (const auto& [id, site] : profile.sites) {
    const auto known = profile.layouts.find(id);
    if (known != profile.layouts.end() && known->second.from_debug_info) continue;
    if (!site.record_offset) continue;
    by_module[{site.module.path, site.module.build_id}].emplace(id, &site);
  }
  for (const auto& [module, sites] : by_module) {
    try {
      dwarf::Reading reading = dwarf::read_layouts(module.first, sites, search);
      for (auto& [id, layout] : reading.layouts) profile.layouts[id] = std::move(layout);
      if (reading.ran_out_of_time) return false;
    } catch (const std::exception&) {
      continue;  // `kstat explain` gives the reason to whoever wants these members.
    }
  }
  return true;
}

}  // namespace

void add_layouts(Profile& profile) { add(profile, {}); }

bool add_layouts_within(Profile& profile, std::chrono::milliseconds limit) {
  return add(profile, {{}, std::chrono::steady_clock::now() + limit});
}

}  // namespace kstat::commands
