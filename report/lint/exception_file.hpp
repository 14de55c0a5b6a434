#pragma once

#include "lint/lint.hpp"

namespace kstat::load {

// Throws an Error that names the line.
std::vector<Exception> read_exceptions(const std::string& path);

}  // namespace kstat::load
