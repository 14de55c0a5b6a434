// One kernel's bytes, for people.
#pragma once

#include <ostream>

#include "model/rows/rows.hpp"
#include "render/text_table.hpp"

namespace kstat {

// The kernel, its source line, its members and closure, and its distance from a threshold. `depth` is how many
// levels of members to show, or zero for all. By default it is as many as fit on a few screens.
void write_explanation(std::ostream& out, const KernelRow& row, std::optional<std::uint64_t> depth,
                       const render::Terminal& terminal);

// What follows the members there: the mechanism and its distances if Kokkos launches it, then the resources, code,
// reads and Views. `row` has a site.
std::vector<std::string> explanation_sentences(const KernelRow& row);

// Kernels to choose among, with their IDs.
render::TextTable choice_table(const std::vector<const KernelRow*>& rows);

}  // namespace kstat
