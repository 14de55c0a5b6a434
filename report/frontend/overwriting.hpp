#pragma once

#include "frontend/command.hpp"

namespace kstat {

// Throws Error if the parsed command's -o names, by whatever path or link, a file that it is also given to read, a
// source file, or a binary, which may be an input's library or lie in its folder. Only a database may be both an input
// and the output, since it is kept.
void refuse_output_among_inputs(const Command& command);

// The same for any output.
void refuse_overwriting(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace kstat
