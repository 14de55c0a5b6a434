#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// What a reader must know to trust the figures, one sentence each.
std::vector<std::string> notices(const Profile& profile, const std::vector<KernelRow>& rows);

// Those of them that are about the runs, whichever kernels are shown.
std::vector<std::string> run_notices(const Profile& profile);

// How many kernels of host builds a scan saw dispatched without a record, and so could not list.
std::uint64_t unhooked_in_scans(const Profile& profile);

// A Kokkos version that the hook was compiled against and did not know.
std::optional<Version> unknown_kokkos(const Profile& profile);

}  // namespace kstat
