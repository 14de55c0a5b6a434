// One thread's counters of fences, copies and allocations. Nothing is ever moved or freed.
#pragma once

#include <cstring>
#include <string_view>

#include "tool/counting/device.hpp"
#include "tool/counting/hash_index.hpp"
#include "tool/counting/region_tree.hpp"

namespace kstat::tool {

// All that tells one operation from another. It owns none of its texts, and none is null.
struct OperationKey {
  OperationKind kind;
  bool is_nested;
  bool is_in_place;
  Device device;  // A fence's.
  const RegionNode* region;
  const char* name;
  const char* space = "";
  const char* source_name = "";
  const char* source_space = "";

  // Where `kind` is known when this is compiled, only the texts that it has are compared.
  __attribute__((always_inline)) bool operator==(const OperationKey& other) const noexcept {
    const auto same = [&](const char* OperationKey::*text) { return std::strcmp(this->*text, other.*text) == 0; };
    return region == other.region && device == other.device && is_nested == other.is_nested && kind == other.kind &&
           same(&OperationKey::name) && (kind == OperationKind::fence || same(&OperationKey::space)) &&
           (kind != OperationKind::copy || (is_in_place == other.is_in_place && same(&OperationKey::source_name) &&
                                            same(&OperationKey::source_space)));
  }
};

struct OperationCounter : Tally {
  OperationKey what{};
  OperationCounter* successor = nullptr;  // The one of its kind that came next last time.
  bool is_tools = false;                  // A fence that Kokkos makes for a tool. It is not counted.
  bool is_overflow = false;
  bool is_plain = false;  // A fence that is known to need nothing but counting.
  Counter when_idle;
  Counter longest_run;  // Without the very longest, which may be the set-up's.
  std::uint64_t very_longest_run = 0;
  const OperationCounter* older = nullptr;
};

class OperationTable {
 public:
  OperationTable(RegionTree& regions, const Clock& clock) : regions_(regions), clock_(clock) {}

  // Programs repeat their operations in order, so the one that came next last time is tried before any hashing.
  __attribute__((always_inline)) OperationCounter& counter(const OperationKey& key) {
    OperationCounter*& previous = previous_[static_cast<std::size_t>(key.kind) - 2];
    OperationCounter* const guess = previous->successor;
    if (guess != nullptr && key == guess->what) return *(previous = guess);
    return *(previous = previous->successor = &find(OperationKey(key)));
  }

  // May be read from any thread.
  const OperationCounter* newest() const noexcept { return list_.newest(); }

 private:
  OperationCounter& find(const OperationKey& key);
  OperationCounter& add(const OperationKey& key, std::size_t hash);

  OperationCounter before_first_;
  std::array<OperationCounter*, 3> previous_{&before_first_, &before_first_, &before_first_};
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t text_bytes_ = 0;
  HashIndex<OperationCounter> index_;
  SharedList<OperationCounter> list_;
  RegionTree& regions_;
  const Clock& clock_;
};

}  // namespace kstat::tool
