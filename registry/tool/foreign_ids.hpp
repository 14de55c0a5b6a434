// Maps the IDs that kstat gave Kokkos to those that a chained tool gave kstat, which need not be unique.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "tool/events.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

// It takes no lock, and a launch may end on any thread.
class LaunchIds {
 public:
  void add(std::uint64_t ours, std::uint64_t theirs) noexcept {
    for (std::size_t i = 0; i < reach; ++i) {
      Bucket& one = bucket(ours, i);
      std::uint64_t found = one.ours.load(std::memory_order_acquire);
      if (found != 0 && found == kept_for(ours)) {
        one.ours.store(ours, std::memory_order_relaxed);
      } else if (found != 0 || !one.ours.compare_exchange_strong(found, ours)) {
        continue;
      }
      return one.theirs.store(theirs, std::memory_order_relaxed);
    }
    // No bucket is free, so launches are not being ended. One is overwritten, and the tool will miss its end.
    bucket(ours, 0).ours = ours;
    bucket(ours, 0).theirs = theirs;
  }

  std::optional<std::uint64_t> find(std::uint64_t ours, bool for_the_last_time) noexcept {
    if (ours == 0 || ours >= kept_bit) return std::nullopt;
    for (std::size_t i = 0; i < reach; ++i) {
      Bucket& one = bucket(ours, i);
      if (one.ours.load(std::memory_order_relaxed) != ours) continue;
      const std::uint64_t theirs = one.theirs.load(std::memory_order_relaxed);
      if (for_the_last_time) one.ours.store(kept_for(ours), std::memory_order_release);
      return theirs;
    }
    return std::nullopt;
  }

 private:
  struct Bucket {
    std::atomic<std::uint64_t> ours{0};
    std::atomic<std::uint64_t> theirs{0};
  };
  static constexpr std::size_t reach = 256;
  static constexpr unsigned index_bits = 14;
  static constexpr std::uint64_t thread_and_slot = 0xFFFFFF;  // Those bits of a recorded launch's ID.
  static constexpr std::uint64_t kept_bit = std::uint64_t{1} << 63U;

  // A recorded launch leaves its bucket to the next in its slot, which can then take it with no locked instruction.
  static std::uint64_t kept_for(std::uint64_t ours) noexcept {
    return ours < events::skipped_bit ? kept_bit | (ours & thread_and_slot) : 0;
  }

  // A thread's launches keep to one bucket, which no other thread writes.
  Bucket& bucket(std::uint64_t ours, std::size_t step) noexcept {
    const std::uint64_t home = (ours & thread_and_slot) * 0x9E3779B97F4A7C15U >> (64U - index_bits);
    return buckets_[(home + step) % buckets_.size()];
  }

  std::array<Bucket, 1U << index_bits> buckets_{};
};

// Sections may be many and live long, but are seldom used, so a locked map will do.
class SectionIds {
 public:
  void add(std::uint64_t ours, std::uint64_t theirs) noexcept {
    const std::lock_guard lock(mutex_);
    try {
      if (ids_.size() < 2 * limits::regions) ids_[ours] = theirs;
    } catch (const std::bad_alloc&) {
      return;  // The tool then misses this section's events.
    }
  }

  std::optional<std::uint64_t> find(std::uint64_t ours, bool for_the_last_time) noexcept {
    const std::lock_guard lock(mutex_);
    const auto found = ids_.find(ours);
    if (found == ids_.end()) return std::nullopt;
    const std::uint64_t theirs = found->second;
    if (for_the_last_time) ids_.erase(found);
    return theirs;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::uint64_t> ids_;
};

}  // namespace kstat::tool
