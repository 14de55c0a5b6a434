#pragma once

#include <string>
#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

// What a report says of a build that had a tuning header.
std::vector<std::string> tuning_notices(const Profile& profile, const std::vector<KernelRow>& rows);

}  // namespace kstat
