// The first line of a page.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// What ran, and whether the mechanisms are exact or estimates.
std::string heading(const Profile& profile, const std::vector<KernelRow>& rows);

// The same in parentheses, after the input's name.
std::string named_heading(const Side& side);

}  // namespace kstat
