// What stays of a kernel's symbol when its program is built again.
#pragma once

#include <string>
#include <string_view>

#include "classify/type_text.hpp"

namespace kstat {

// Without what nvcc and Clang add to a static function's symbol in relocatable code.
std::string plain_name(std::string_view symbol);

// The source file, such as `flux_cu`, as nvcc spells it in the namespace that it makes for a file's own functions.
// Empty if the symbol is in no such namespace.
std::string_view file_in_scope(std::string_view symbol);

}  // namespace kstat
