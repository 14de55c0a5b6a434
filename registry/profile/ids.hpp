// IDs are hashes of what they name, so they agree across runs, ranks and machines. They are part of the format.
#pragma once

#include <string>
#include <string_view>

#include "profile/profile.hpp"
#include "support/hex.hpp"

namespace kstat {

class Hasher {
 public:
  Hasher& add(std::uint64_t number);
  Hasher& add(std::string_view bytes);
  Id id() const;

 private:
  std::uint64_t state_ = 0;
};

// `bytes` is the record with all of its names, and `offset` its address in its module.
Id site_id(std::string_view bytes, std::uint64_t offset);

Id kernel_id(const Kernel& kernel);

}  // namespace kstat
