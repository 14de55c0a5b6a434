#pragma once

#include "frontend/presentation.hpp"
#include "lint/lint.hpp"

namespace kstat {

// What --exceptions and --unified-memory silence. It reads the files.
LintOptions lint_options(const Presentation& how);

}  // namespace kstat
