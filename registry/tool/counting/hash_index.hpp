// Finds entries that live elsewhere by their hash. A search reads one place of an array before the entry itself, where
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
    for (std::size_t i = hash & mask_; places_[i].entry != nullptr; i = (i + 1) & mask_) {
      if (places_[i].hash == hash && is_it(*places_[i].entry)) return places_[i].entry;
    }
    return nullptr;
  }

  void add(std::size_t hash, Entry& entry) {
    if (4 * (size_ + 1) > places_.size()) {
      std::vector<Place> old(2 * places_.size());
      old.swap(places_);
      mask_ = places_.size() - 1;
      for (const Place& place : old) {
        if (place.entry != nullptr) put(place);
      }
    }
    put({hash, &entry});
    ++size_;
  }

 private:
  struct Place {
    std::size_t hash = 0;
    Entry* entry = nullptr;
  };

  void put(const Place& place) noexcept {
    std::size_t i = place.hash & mask_;
    while (places_[i].entry != nullptr) i = (i + 1) & mask_;
    places_[i] = place;
  }

  std::vector<Place> places_ = std::vector<Place>(16);
  std::size_t mask_ = 15;
  std::size_t size_ = 0;
};

}  // namespace kstat::tool
