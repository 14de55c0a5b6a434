// Finds entries that live elsewhere by their hash. A search reads one bucket of an array before the entry itself, where
// a standard map would visit several nodes.
#pragma once

#include <cstdint>
#include <vector>

namespace kstat::tool {

template <class Entry>
class HashIndex {
 public:
  std::size_t size() const noexcept { return size_; }

  // Null if no entry with this hash satisfies `is_it`.
  template <class Test>
  Entry* find(std::size_t hash, Test is_it) const noexcept {
    for (std::size_t i = hash & mask_; buckets_[i].entry != nullptr; i = (i + 1) & mask_) {
      if (buckets_[i].hash == hash && is_it(*buckets_[i].entry)) return buckets_[i].entry;
    }
    return nullptr;
  }

  void add(std::size_t hash, Entry& entry) {
    if (4 * (size_ + 1) > buckets_.size()) {
      std::vector<Bucket> old(2 * buckets_.size());
      old.swap(buckets_);
      mask_ = buckets_.size() - 1;
      for (const Bucket& bucket : old) {
        if (bucket.entry != nullptr) put(bucket);
      }
    }
    put({hash, &entry});
    ++size_;
  }

 private:
  struct Bucket {
    std::size_t hash = 0;
    Entry* entry = nullptr;
  };

  void put(const Bucket& bucket) noexcept {
    std::size_t i = bucket.hash & mask_;
    while (buckets_[i].entry != nullptr) i = (i + 1) & mask_;
    buckets_[i] = bucket;
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(16);
  std::size_t mask_ = 15;
  std::size_t size_ = 0;
};

}  // namespace kstat::tool
