#pragma once

#include <filesystem>
#include <utility>
#include <vector>

#include "profile/profile.hpp"

namespace kstat::load {

// A process that finds its output's name taken, as a worker started by exec does, saves as NAME.HOST.PID.db. For each
// file and its one run, this notes such files that `profile` lacks, of processes that began during that run.
void note_unread_peers(Profile& profile, const std::vector<std::pair<std::filesystem::path, Id>>& files);

}  // namespace kstat::load
