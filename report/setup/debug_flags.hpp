#pragma once

#include <string>

namespace kstat {

// The flags with which a compiler describes every class and the device code's lines. `compiler` is a shell command,
// which is run to find out what it is. Throws an Error if it fails, is of an unknown kind, or refuses the flags.
std::string debug_flags(const std::string& compiler);

}  // namespace kstat
