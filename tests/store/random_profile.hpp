#pragma once

#include "harness/profiles.hpp"

namespace kstat::test {

// Any field may be unknown or awkward. Profiles share some of their runs, sites and kernels, and agree on those as real
// ones do: a run may be an earlier snapshot, and a site may lie in another copy or build of its module.
Profile random_profile(std::mt19937& random);

// Every field as text, listed apart from the schema's own lists. Equal texts mean equal profiles.
std::string spelled(const Profile& profile);

// What the sqlite3 program prints.
std::string sql(const std::string& path, const std::string& statements);

}  // namespace kstat::test
