// How much a host run could show of the copies that only a GPU build makes.
#pragma once

#include "profile/profile.hpp"

namespace kstat {

// A new one is that of a GPU run, which hides none.
struct TransferSight {
  // Kokkos's fences show some calls of create_mirror_view_and_copy, and no DualView's sync.
  enum class Source : std::uint8_t { none, fences, hook };

  Source source = Source::hook;  // The least of any run.
  bool has_dual_views = false;
  bool has_unclear_syncs = false;
};

TransferSight transfer_sight(const Profile& profile);

}  // namespace kstat
