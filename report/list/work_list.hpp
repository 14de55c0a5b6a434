// What to work on first, in words.
#pragma once

#include "frontend/next_commands.hpp"
#include "list/pieces.hpp"

namespace kstat {

// The rule of the ranking, and then each piece with its reasons and its next command. Empty if there is none.
std::vector<std::string> work_list(const Priorities& priorities, bool are_foreign, NextCommands& next);

}  // namespace kstat
