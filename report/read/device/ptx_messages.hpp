// Finds the message of an abort in PTX.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kstat::device {

// The functions and kernels that name a text with these words, put one together on their stack, or name a function
// that does.
std::set<std::string> ptx_functions_that_say(std::string_view ptx, std::string_view words);

}  // namespace kstat::device
