// What a page calls kernels, and the groups that it puts a template's instantiations in.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat::html {

struct PageName {
  std::string name;   // No other kernel of its program has it.
  std::string group;  // No other group of its program has it. Empty if the template has no other instantiation.
  bool is_cut = false;
};

// One for each row. A name of more than `width` characters keeps its two ends.
std::vector<PageName> page_names(const std::vector<KernelRow>& rows, std::size_t width);

}  // namespace kstat::html
