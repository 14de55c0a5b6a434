#pragma once

#include <optional>
#include <string>

namespace kstat {

// A mangled symbol or type in C++. Empty if it is neither, or if it has over 16,000 characters. With neither libiberty
// nor LLVM, the limit is the C++ runtime's 1,024.
std::optional<std::string> demangled(const std::string& name);

}  // namespace kstat
