#pragma once

#include "harness/profiles.hpp"

namespace kstat::test {

inline Sample rank_sample(std::uint32_t rank) {
  Sample sample(100 + rank);
  sample.run().rank = rank;
  return sample;
}

inline std::string rank_file(std::uint32_t rank) { return "app.rank" + std::to_string(rank) + ".db"; }

}  // namespace kstat::test
