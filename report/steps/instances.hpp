// What the stored instances of one process's launches say.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "profile/instance.hpp"

namespace kstat {

// As Kokkos numbers them, on whichever GPU.
inline std::set<std::uint32_t> instance_numbers(const std::set<std::uint32_t>& instances) {
  std::set<std::uint32_t> numbers;
  for (const std::uint32_t instance : instances) numbers.insert(instance_number(instance));
  return numbers;
}

inline std::uint64_t most_on_one_gpu(const std::set<std::uint32_t>& instances) {
  std::map<std::uint32_t, std::uint64_t> by_gpu;
  std::uint64_t most = 0;
  for (const std::uint32_t instance : instances) most = std::max(most, ++by_gpu[gpu_number(instance)]);
  return most;
}

}  // namespace kstat
