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
#include "tool/counting/largest_shapes.hpp"
#include "tool/counting/make_in.hpp"
#include "tool/counting/region_tree.hpp"
#include "tool/counting/text_hash.hpp"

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
  bool is_predictable = false;      // The same label came next the last two times.
  Label* successor = nullptr;       // The label that came next last time.
  LaunchCounter* recent = nullptr;  // The counter that it went to last time.

  bool has_text(const char* other) const noexcept { return std::strcmp(other, text.data()) == 0; }
};

// What tells one label's counters apart.
struct LaunchContext {
  Info info;
  const RegionNode* region = nullptr;
};

// The launches of one label and site in one region. What each launch touches comes first.
struct LaunchCounter : LaunchContext, Tally {
  Counter untimed;  // Those that never ended.
  const Label* label = nullptr;
  const SiteEntry* site = nullptr;  // Null without static info.
  const LaunchCounter* older = nullptr;
  Topic* topic = nullptr;               // Only with a timeline or bridges.
  Shared<LargestShapes*> shapes;        // Null until a launch has had a tile or a team.
  std::uint64_t last_shape = no_shape;  // Its digest. Only the counter's own thread reads this.

  static constexpr std::uint64_t no_shape = ~std::uint64_t{0};
};

// What the database holds of these launches.
Kernel kernel_of(const Label& label, const SiteEntry* site);

// One thread's labels, sites and counters. Nothing is ever moved or freed, so other threads may follow any pointer.
class KernelTable {
 public:
  KernelTable(RegionTree& regions, const Clock& clock) : regions_(regions), clock_(clock) {}

  // Programs launch in cycles, so comparing this label's text usually takes the place of a search. Null where the order
  // keeps changing, since that comparison would be wasted.
  Label* expected_label(LaunchKind kind) const noexcept {
    return previous_->is_predictable && previous_->successor->kind == kind ? previous_->successor : nullptr;
  }
  // For an expected label that did come.
  Label& confirm(Label& expected) noexcept { return *(previous_ = &expected); }

  // Null unless the label is known.
  __attribute__((always_inline)) Label* unexpected_label(std::string_view text, LaunchKind kind) noexcept {
    Label* const known = known_label(text, kind);
    return known != nullptr ? &comes_next(*known) : nullptr;
  }

  Label& label(const char* text, LaunchKind kind) {
    Label* const expected = expected_label(kind);
    return expected != nullptr && expected->has_text(text) ? confirm(*expected) : comes_next(find_label(text, kind));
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

  void add_shape(LaunchCounter& counter, const Shape& shape, std::uint64_t digest) {
    if (counter.shapes.get() == nullptr) counter.shapes.set(make_in<LargestShapes>(arena_));
    counter.shapes.get()->add(shape);
    counter.last_shape = digest;
  }

  // The devices that this thread has launched on, up to the limit.
  const std::vector<Device>& devices() const noexcept { return devices_; }

  // May be read from any thread.
  const LaunchCounter* newest() const noexcept { return list_.newest(); }

 private:
  using CounterKey = std::tuple<const Label*, Info, const RegionNode*>;
  struct Hash {
    std::size_t operator()(const CounterKey& key) const noexcept;
  };

  static constexpr std::size_t cache_line = 64;

  __attribute__((always_inline)) Label* known_label(std::string_view text, LaunchKind kind) const noexcept {
    return labels_.find(hash_of_text(text, kind.device().id), [&](const Label& one) {
      // Its text and its first counter follow it. Asked for now, they come from memory together, not in turn.
      __builtin_prefetch(reinterpret_cast<const char*>(&one) + cache_line);
      __builtin_prefetch(reinterpret_cast<const char*>(&one) + 2 * cache_line);
      return one.kind == kind && one.text == text;
    });
  }
  Label& comes_next(Label& label) noexcept {
    previous_->is_predictable = previous_->successor == &label;
    previous_->successor = &label;
    return *(previous_ = &label);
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
