// The facts by which a kernel is recognised in another build.
#pragma once

#include <tuple>

#include "analysis/alignment.hpp"
#include "analysis/diff.hpp"

namespace kstat {

// Each key is a hash, and zero where the kernel does not have it.
struct Identity {
  struct Keys {
    Id build_and_site = 0;
    Id label_and_type = 0;
    Id label = 0;  // Only one that the author wrote.
    Id type = 0;   // With the pattern, policy, work tag and execution space.
    Id outline = 0;
    Id source_and_shape = 0;  // Compilers agree on this, though each spells a lambda in its own way.
  };
  using Place = std::tuple<std::string, std::uint64_t, std::uint64_t>;

  const KernelRow* row = nullptr;
  Keys keys;
  Shape shape;
  Place place;                   // From the functor's name.
  std::optional<Place> written;  // From debug info.
};

Identity identity_of(const KernelRow& row, const Profile& profile);

}  // namespace kstat
