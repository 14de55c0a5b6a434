// What a table calls its rows.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// The one line that stands for Kokkos's own kernels.
std::string folded_name(std::uint64_t kernels, std::uint64_t affected = 0);

// The name of each shown kernel, with the start of its ID if another of `all` has the same.
std::vector<std::string> distinct_names(const std::vector<const KernelRow*>& shown, const std::vector<KernelRow>& all);

}  // namespace kstat
