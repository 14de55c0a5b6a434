#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "profile/profile.hpp"
#include "tool/counting/device.hpp"
#include "tool/counting/hash_index.hpp"
#include "tool/counting/region_tree.hpp"

namespace kstat::tool {

// What Kokkos says of a launch besides its label.
class LaunchKind {
 public:
  LaunchKind(Pattern pattern, Device device) : bits_(std::uint64_t{device.id} << 8U | std::uint64_t(pattern)) {}

  Pattern pattern() const { return static_cast<Pattern>(bits_ & 0xFFU); }
  Device device() const { return {static_cast<std::uint32_t>(bits_ >> 8U)}; }
  bool operator==(LaunchKind other) const { return bits_ == other.bits_; }

 private:
  std::uint64_t bits_;
};

// The static info that came with a launch, as a key. A record's address alone is not enough, since its library may be
// unloaded and another take its place.
struct Info {
  const void* record = nullptr;  // Null for the callback of PR #6844, whose `check` is the functor's size.
  std::uint64_t check = 0;       // The record's digest. With no static info, both are zero.

  bool operator==(Info other) const { return record == other.record && check == other.check; }
};

// A site is kept as its record's bytes, which take a third of the memory of a decoded Site.
struct SiteEntry {
  Id id = 0;
  std::string record;      // Without the zeros at its end. Empty where only the functor's size is known.
  std::uint64_t size = 0;  // The record's, or else the functor's.
  std::string exec_space = {};
  std::shared_ptr<const Module> module = nullptr;
  std::optional<std::uint64_t> record_offset = std::nullopt;

  Site site() const;
  std::optional<Layout> layout() const;
};

struct LaunchCounter;
struct Topic;

struct Label {
  std::string_view text;  // Followed by a terminator.
  LaunchKind kind;
  bool is_overflow = false;
  Label* successor = nullptr;       // The label that came next last time.
  LaunchCounter* recent = nullptr;  // The counter that it went to last time.
};

// The launches of one label and site in one region.
struct LaunchCounter : Tally {
  Info info;
  const RegionNode* region = nullptr;
  Counter untimed;  // Those that never ended.
  const Label* label = nullptr;
  const SiteEntry* site = nullptr;  // Null without static info.
  const LaunchCounter* older = nullptr;
  Topic* topic = nullptr;  // Only with a timeline or bridges.
};

// What the database holds of these launches.
Kernel kernel_of(const Label& label, const SiteEntry* site);

// One thread's labels, sites and counters. Nothing is ever moved or freed, so other threads may follow any pointer.
class KernelTable {
 public:
  KernelTable(RegionTree& regions, const Clock& clock) : regions_(regions), clock_(clock) {}

  // Programs launch in cycles, so one comparison usually finds the label, with no hashing. Null if it does not.
  Label* expected_label(const char* text, LaunchKind kind) noexcept {
    Label* const guess = previous_->successor;
    if (guess == nullptr || !(guess->kind == kind) || std::strcmp(guess->text.data(), text) != 0) return nullptr;
    return previous_ = guess;
  }

  // Null unless the label is known.
  Label* unexpected_label(std::string_view text, LaunchKind kind) noexcept {
    Label* const known = known_label(text, kind);
    if (known != nullptr) previous_ = previous_->successor = known;
    return known;
  }

  Label& label(const char* text, LaunchKind kind) {
    if (Label* const expected = expected_label(text, kind)) return *expected;
    previous_ = previous_->successor = &find_label(text, kind);
    return *previous_;
  }

  // Null unless the label went to this same counter last time.
  static LaunchCounter* recent_counter(const Label& label, Info info, const RegionNode* region) noexcept {
    LaunchCounter* const recent = label.recent;
    return recent != nullptr && recent->info == info && recent->region == region ? recent : nullptr;
  }

  LaunchCounter& counter(Label& label, Info info, const RegionNode* region) {
    LaunchCounter* const recent = recent_counter(label, info, region);
    return recent != nullptr ? *recent : find_counter(label, info, region);
  }

  LaunchCounter& find_counter(Label& label, Info info, const RegionNode* region);

  // The devices that this thread has launched on, up to the limit.
  const std::vector<Device>& devices() const noexcept { return devices_; }

  // May be read from any thread.
  const LaunchCounter* newest() const noexcept { return list_.newest(); }

 private:
  using CounterKey = std::tuple<const Label*, Info, const RegionNode*>;
  struct Hash {
    std::size_t operator()(const CounterKey& key) const noexcept;
  };

  // A word at a time, in half the instructions of std::hash. The last word overlaps the one before.
  static std::size_t hash_of(std::string_view text, LaunchKind kind) noexcept {
    const auto mixed = [](std::uint64_t hash, std::uint64_t word) {
      const __uint128_t product = __uint128_t{hash ^ word} * 0x9E3779B97F4A7C15U;
      return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    };
    std::uint64_t hash = text.size() + kind.device().id;
    std::uint64_t word = 0;
    if (text.size() < sizeof(word)) {
      for (const char c : text) word = word << 8U | static_cast<unsigned char>(c);
      return mixed(mixed(0, hash), word);
    }
    const char* const last = text.data() + text.size() - sizeof(word);
    for (const char* at = text.data(); at < last; at += sizeof(word)) {
      std::memcpy(&word, at, sizeof(word));
      hash = mixed(hash, word);
    }
    std::memcpy(&word, last, sizeof(word));
    return mixed(hash, word);
  }

  Label* known_label(std::string_view text, LaunchKind kind) const noexcept {
    return labels_.find(hash_of(text, kind), [&](const Label& one) { return one.kind == kind && one.text == text; });
  }
  Label& find_label(std::string_view text, LaunchKind kind);
  Label& add_label(std::string_view text, LaunchKind kind);
  Label& overflow_label(LaunchKind kind);
  const SiteEntry* site(Info info);

  Label before_first_{{}, {Pattern::unknown, no_device}};
  Label* previous_ = &before_first_;
  // A label, its text and its first counter lie side by side, and in the order of launching.
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t label_bytes_ = 0;
  HashIndex<Label> labels_;
  std::vector<Device> devices_;
  std::unordered_map<CounterKey, LaunchCounter*, Hash> counters_;
  std::map<std::pair<std::uintptr_t, std::uint64_t>, std::optional<SiteEntry>> sites_;
  std::shared_ptr<const Module> last_module_;
  SharedList<LaunchCounter> list_;
  RegionTree& regions_;
  const Clock& clock_;
};

}  // namespace kstat::tool
