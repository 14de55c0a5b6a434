// What device code says of the size of a closure that nothing states.
#pragma once

#include "profile/profile.hpp"

namespace kstat::binary {

// Sets the site's `closure_min`, and if it can its `closure_max`.
void set_closure_range(Site& site, const std::vector<DeviceCode>& all_code);

// A functor's alignment divides each of its closures' sizes. So those that are known narrow the others' ranges.
void narrow_closure_ranges(const std::vector<Site*>& sites);

}  // namespace kstat::binary
