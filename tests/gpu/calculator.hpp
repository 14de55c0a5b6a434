// CUDA's own calculator of occupancy.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kstat::test {

struct Question {
  std::string arch;
  std::uint32_t registers;
  std::uint32_t threads = 32;
  std::uint64_t shared_bytes = 0;
};

struct Answer {
  int blocks;
  std::uint32_t largest_block;
  bool has_more_shared_memory;  // Than kstat's table says.
};

// It builds the calculator in the current folder, unless it is there.
std::vector<Answer> calculated(const std::vector<Question>& questions);

}  // namespace kstat::test
