// Asks nvdisasm how many registers are live on each line of one kernel.
#pragma once

#include <string>

#include "profile/profile.hpp"

namespace kstat::load {

// It reads the site's binary again. Returns why there are none, as the end of a sentence, or nothing if there are.
std::string add_live_registers(Profile& profile, Id site, std::string_view arch);

}  // namespace kstat::load
