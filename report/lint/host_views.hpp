// The rule device-view-on-host.
#pragma once

#include "lint/fault.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

// One for each function and line. It adds to `gaps` what it could not look at.
std::vector<std::pair<const HostAccess*, Fault>> views_on_host(const Profile& profile, Gaps& gaps);

}  // namespace kstat
