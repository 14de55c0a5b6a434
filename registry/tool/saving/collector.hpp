#pragma once

#include <map>
#include <unordered_map>

#include "store/profile.hpp"
#include "tool/recorder.hpp"
#include "tool/timeline.hpp"

namespace kstat::tool {

// Sums the threads' recorders into one run, while they go on recording.
class Collector {
 public:
  Collector(Profile& profile, Run& run, const Clock::Reading& clock) : profile_(profile), run_(run), clock_(clock) {}

  void add(const Recorder& recorder);
  void add(const Timeline& timeline);
  void note(const char* name, std::uint64_t count);

 private:
  RegionIndex region_index(const RegionNode* node);
  Id add_kernel(const Label& label, const SiteEntry* site);
  void add_launches(const OpenLaunch& where, std::uint64_t launches, std::uint64_t untimed);

  Profile& profile_;
  Run& run_;
  const Clock::Reading& clock_;
  std::unordered_map<const RegionNode*, RegionIndex> nodes_;
  std::map<std::pair<RegionIndex, std::string_view>, RegionIndex> paths_;
  std::map<std::pair<Id, RegionIndex>, std::size_t> counts_;
};

}  // namespace kstat::tool
