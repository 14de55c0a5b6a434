#pragma once

#include <map>
#include <unordered_map>

#include "profile/profile.hpp"
#include "tool/counting/recorder.hpp"
#include "tool/pointers.hpp"
#include "tool/saving/unevenness.hpp"
#include "tool/tracing/timeline.hpp"

namespace kstat::tool {

// Sums the threads' recorders into one run, while they go on recording.
class Collector {
 public:
  Collector(Profile& profile, Run& run, const Clock::Reading& clock) : profile_(profile), run_(run), clock_(clock) {}

  void add(const Recorder& recorder);
  // After the last recorder.
  void finish();
  void add(const Timeline& timeline);
  void add(const Pointers& pointers);
  void note(const char* name, std::uint64_t count);

 private:
  struct Thread {
    std::vector<const RegionNode*> regions;
    std::size_t items;
  };

  RegionIndex region_index(const RegionNode* node);
  Id add_kernel(const Label& label, const SiteEntry* site);
  std::uint32_t add_launches(const OpenLaunch& where, std::uint64_t launches, std::uint64_t untimed);
  void add_kernels(const Recorder& recorder);
  void add_operation(const OperationCounter& counter);
  Period period_of(Ticks first, Ticks last) const;

  Profile& profile_;
  Run& run_;
  const Clock::Reading& clock_;
  std::unordered_map<const RegionNode*, RegionIndex> nodes_;
  std::map<std::pair<RegionIndex, std::string_view>, RegionIndex> paths_;
  std::map<std::tuple<Id, RegionIndex, std::optional<std::uint32_t>>, std::uint32_t> counts_;
  std::map<std::tuple<RegionIndex, OperationKind, std::uint32_t, bool, bool, std::array<std::string_view, 4>>,
           std::uint32_t>
      operations_;
  UnevennessCollector::Items items_;
  std::vector<Thread> threads_;
  std::uint64_t working_threads_ = 0;
  bool hears_transfers_ = false;
};

}  // namespace kstat::tool
