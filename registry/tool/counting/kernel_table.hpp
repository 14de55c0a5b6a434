#pragma once

#include <cstring>
#include <map>
#include <memory_resource>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "store/profile.hpp"
#include "tool/region_tree.hpp"

namespace kstat::tool {

// What Kokkos says of a launch besides its label.
struct LaunchKind {
  Pattern pattern;
  std::uint8_t device_type;

  bool operator==(LaunchKind other) const { return pattern == other.pattern && device_type == other.device_type; }
};

// The static info that came with a launch, as a key. A record's address alone is not enough, since its library may be
// unloaded and another take its place.
struct Info {
  const void* record = nullptr;  // Null for the callback of PR #6844, whose `check` is the functor's size.
  std::uint64_t check = 0;       // The record's digest. With no static info, both are zero.

  bool operator==(Info other) const { return record == other.record && check == other.check; }
};

struct SiteEntry {
  Id id;
  Site site;
  std::optional<Layout> layout;
};

struct Tally;
struct Topic;

struct Label {
  std::string_view text;  // Followed by a terminator.
  LaunchKind kind;
  bool is_overflow = false;
  Label* successor = nullptr;  // The label that came next last time.
  Tally* recent = nullptr;     // The tally that it went to last time.
};

// The launches of one label and site in one region.
struct Tally {
  Info info;
  const RegionNode* region;
  Counter launches;
  Counter ticks;
  Counter untimed;  // Those of `launches` that never ended.
  const Label* label;
  const SiteEntry* site;  // Null without static info.
  const Tally* older;
  Topic* topic = nullptr;  // Only with a timeline or bridges.
};

// What the database holds of these launches.
Kernel kernel_of(const Label& label, const SiteEntry* site);

// One thread's labels, sites and tallies. Nothing is ever moved or freed, so other threads may follow any pointer.
class KernelTable {
 public:
  // Programs launch in cycles, so one comparison usually finds the label, with no hashing. Null if it does not.
  Label* expected_label(const char* text, LaunchKind kind) noexcept {
    Label* const guess = previous_->successor;
    if (guess == nullptr || !(guess->kind == kind) || std::strcmp(guess->text.data(), text) != 0) return nullptr;
    return previous_ = guess;
  }

  Label& label(const char* text, LaunchKind kind) {
    if (Label* const expected = expected_label(text, kind)) return *expected;
    previous_ = previous_->successor = &find_label(text, kind);
    return *previous_;
  }

  // Null unless the label went to this same tally last time.
  static Tally* recent_tally(const Label& label, Info info, const RegionNode* region) noexcept {
    Tally* const recent = label.recent;
    return recent != nullptr && recent->info == info && recent->region == region ? recent : nullptr;
  }

  Tally& tally(Label& label, Info info, const RegionNode* region) {
    Tally* const recent = recent_tally(label, info, region);
    return recent != nullptr ? *recent : find_tally(label, info, region);
  }

  Tally& find_tally(Label& label, Info info, const RegionNode* region);

  // May be read from any thread.
  const Tally* newest() const noexcept { return list_.newest(); }

 private:
  using LabelKey = std::pair<std::string_view, LaunchKind>;
  using TallyKey = std::tuple<const Label*, Info, const RegionNode*>;
  struct Hash {
    std::size_t operator()(const LabelKey& key) const noexcept;
    std::size_t operator()(const TallyKey& key) const noexcept;
  };

  Label& find_label(std::string_view text, LaunchKind kind);
  Label& add_label(std::string_view text, LaunchKind kind);
  Label& overflow_label(LaunchKind kind);
  const SiteEntry* site(Info info);

  Label before_first_{};
  Label* previous_ = &before_first_;
  // A label, its text and its first tally lie side by side, and in the order of launching.
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t label_bytes_ = 0;
  std::unordered_map<LabelKey, Label*, Hash> labels_;
  std::unordered_map<TallyKey, Tally*, Hash> tallies_;
  std::map<std::pair<std::uintptr_t, std::uint64_t>, std::optional<SiteEntry>> sites_;
  SharedList<Tally> list_;
};

}  // namespace kstat::tool
