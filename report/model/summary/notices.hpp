// How to read an input's figures: why a cell is empty, or what a count includes. What kstat did not see is a gap.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

inline constexpr const char* how_to_hook =
    "Add $(kstat flags) to the C++ compiler's flags, or link the CMake target kstat::hook, and rebuild.";

// One sentence each.
std::vector<std::string> notices(const Profile& profile, const std::vector<KernelRow>& rows);

// Those of them that are about the runs, whichever kernels are shown.
std::vector<std::string> run_notices(const Profile& profile);

// A Kokkos version that the hook was compiled against and did not know.
std::optional<Version> unknown_kokkos(const Profile& profile);

}  // namespace kstat
