#pragma once

#include <optional>
#include <string>

namespace kstat {

// A mangled symbol or type in C++. Empty if it is neither, or if it is longer than the demangler takes: 16,000
// characters with libiberty, and otherwise the C++ runtime's 1,024.
std::optional<std::string> demangled(const std::string& name);

}  // namespace kstat
