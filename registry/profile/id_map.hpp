// A map that only grows, for keys that are hashes already. With 100,000 kernels the standard maps spend a third of a
// report's time waiting for memory, since a look-up visits several nodes; here it reads one bucket of an array.
#pragma once

#include <cstdint>
#include <deque>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

namespace kstat {

using Id = std::uint64_t;

// Entries keep their addresses, and the order in which they came.
template <class T>
class IdMap {
 public:
  using value_type = std::pair<Id, T>;

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  bool contains(Id id) const { return number_of(id) != 0; }
  const T& at(Id id) const { return entries_[index_of(id)].second; }
  T& at(Id id) { return entries_[index_of(id)].second; }
  T& operator[](Id id) { return try_emplace(id).first->second; }

  template <class... Arguments>
  std::pair<value_type*, bool> try_emplace(Id id, Arguments&&... arguments) {
    if (2 * size() >= buckets_.size()) grow();
    Bucket& bucket = buckets_[bucket_of(id)];
    if (bucket.number != 0) return {&entries_[bucket.number - 1], false};
    entries_.emplace_back(std::piecewise_construct, std::tuple(id),
                          std::forward_as_tuple(std::forward<Arguments>(arguments)...));
    bucket = {id, size()};
    return {&entries_.back(), true};
  }

 private:
  struct Bucket {
    Id id = 0;
    std::size_t number = 0;  // Of its entry, from 1. Zero for a free bucket.
  };

  // The bucket of `id`, or the free one where it would go. The product spreads IDs that are not hashes after all.
  std::size_t bucket_of(Id id) const {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = (id ^ id >> 32U) * 0x9E3779B97F4A7C15U >> 32U & mask;
    while (buckets_[bucket].number != 0 && buckets_[bucket].id != id) bucket = (bucket + 1) & mask;
    return bucket;
  }

  std::size_t number_of(Id id) const { return buckets_.empty() ? 0 : buckets_[bucket_of(id)].number; }

  std::size_t index_of(Id id) const {
    const std::size_t number = number_of(id);
    if (number == 0) throw std::out_of_range("an ID is missing from the profile");
    return number - 1;
  }

  void grow() {
    for (const Bucket& bucket :
         std::exchange(buckets_, std::vector<Bucket>(buckets_.empty() ? 16 : 2 * buckets_.size()))) {
      if (bucket.number != 0) buckets_[bucket_of(bucket.id)] = bucket;
    }
  }

  std::deque<value_type> entries_;
  std::vector<Bucket> buckets_;
};

}  // namespace kstat
