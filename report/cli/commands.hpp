#pragma once

#include "frontend/command.hpp"

namespace kstat {

// In the order of --help.
std::vector<Command> all_commands();

}  // namespace kstat
