// Lists an input's kernels in any format. `report`, `export` and `scan` differ only in the choices that they offer.
#pragma once

#include "frontend/presentation.hpp"

namespace kstat {

// --by, --sort, --top, --filter and --kokkos-kernels.
std::vector<Option> selection_options(Presentation& how);

// What `kstat explain` needs to show the same kernel.
std::string explain_options(const Presentation& how, const Inputs& inputs);

inline load::Need need_of(const Presentation& how) {
  return how.format == "html" ? load::Need::shown : load::Need::rows;
}

// `input` is what the inputs hold.
void list_kernels(load::Loaded input, const Inputs& inputs, const Presentation& how);

}  // namespace kstat
