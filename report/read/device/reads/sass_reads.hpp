// The bytes of its closure that a kernel in NVIDIA's machine code reads, from what nvdisasm prints.
#pragma once

#include <string_view>
#include <unordered_map>

#include "read/device/reads/spans.hpp"

namespace kstat::device {

// Where a kernel finds things in the banks of constant memory.
struct Banks {
  std::string_view arch;
  std::int64_t parameters = 0;             // Where they start in bank 0.
  std::int64_t first_parameter = 0;        // The first one's offset from that start.
  std::optional<std::int64_t> buffer = 0;  // Where Kokkos's constant buffer starts in bank 3.
  std::string_view literals = {};          // Bank 2.
};

class SassReader {
 public:
  explicit SassReader(std::string_view listing);

  Reads reads(std::string_view kernel, const Closure& closure, const Banks& banks) const;

 private:
  std::unordered_map<std::string_view, std::string_view> sections_;  // By the function that each is named for.
};

}  // namespace kstat::device
