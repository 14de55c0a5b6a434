#pragma once

#include <string>
#include <vector>

#include "profile/profile.hpp"

namespace kstat {

// Which processes launched kernels that the profile does not hold, and why. Empty if none did.
std::vector<std::string> loss_notices(const Profile& profile);

}  // namespace kstat
