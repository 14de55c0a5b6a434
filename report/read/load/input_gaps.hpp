// What an input's runs and scans show that they lack.
#pragma once

#include <set>

#include "model/rows/rows.hpp"

namespace kstat {

// What the loader passed over, with its path after the colon. As notes, these stay with a database that `scan` or
// `merge` saves.
namespace note {
inline constexpr const char* unread_file = "unread_file:";
inline constexpr const char* unread_folder = "unread_folder:";  // Its databases, since it has binaries.
}  // namespace note

// Which processes launched kernels that the profile does not hold, and why. Empty if none did.
std::vector<std::string> lost_processes(const Profile& profile);

// Which ranks of each program are not among its runs. Empty if all are.
std::vector<std::string> missing_ranks(const Profile& profile);

// Those that need no kernels' rows. `name` is the input's.
Gaps gaps_of_runs(const std::string& name, const Profile& profile);

Gaps gaps_of_kernels(const Profile& profile, const std::vector<KernelRow>& rows);

// A launch symbol gives a kernel's mechanism. So a GPU build lacks the hook only if some of its files have it.
bool is_hooked_gpu_build(const std::vector<KernelRow>& rows);

// The application's files, by whether they had the hook.
std::set<std::string> source_files(const Profile& profile, bool hooked);

// Those without the hook whose kernels may be missing. An optimiser can inline a host build's dispatch whole, and then
// only the file's name is left of its kernels. A GPU build lists them all.
std::set<std::string> files_that_may_hide_kernels(const Profile& profile, const std::vector<KernelRow>& rows);

}  // namespace kstat
