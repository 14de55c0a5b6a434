#pragma once

#include "analysis/rows.hpp"

namespace kstat::views {

// What a reader must know to trust the figures, one sentence each.
std::vector<std::string> notices(const Profile& profile, const std::vector<KernelRow>& rows);

// A Kokkos version that the hook was compiled against and did not know.
std::optional<Version> unknown_kokkos(const Profile& profile);

}  // namespace kstat::views
