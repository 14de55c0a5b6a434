// One kernel's bytes, for people.
#pragma once

#include <ostream>

#include "model/rows/rows.hpp"
#include "render/text_table.hpp"

namespace kstat {

struct Explanation {
  const KernelRow& row;
  const Layout* layout;  // Null if the members are not known.
  // How many levels of members to show, or zero for all. By default as many as fit on a few screens.
  std::optional<std::uint64_t> levels;
};

// The kernel, its source line, its members and closure, and its distance from a threshold.
void write_explanation(std::ostream& out, const Explanation& explanation, const render::Terminal& terminal);

// What follows the members there: the mechanism first, then the distances, resources, reads and Views. `row` has a
// site, and `layout` may be null.
std::vector<std::string> explanation_sentences(const KernelRow& row, const Layout* layout);

// Kernels to choose among, with their IDs.
render::TextTable choice_table(const std::vector<const KernelRow*>& rows, const Profile& profile);

}  // namespace kstat
