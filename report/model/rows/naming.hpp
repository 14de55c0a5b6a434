// Names that tell a program's kernels apart. docs/report.md has examples.
#pragma once

#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

// A kernel with its author's label keeps that, and any other is named by the functor that its author wrote. Kernels
// that this leaves alike get what differs between them in parentheses, if anything that is known does.
void name_rows(std::vector<KernelRow>& rows);

// The functor that its author wrote, and the helper around it, with no line. `row` has a site.
std::string functor_name(const KernelRow& row);

// Where its functor was written, as "tank.cpp:7". Empty if the line is unknown.
std::string short_source(const KernelRow& row);

}  // namespace kstat
