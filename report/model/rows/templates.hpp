// Which kernels are instantiations of one template.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

struct Template {
  Id id = 0;         // The same for the kernels of one program that are written once.
  std::string name;  // The functor and its work tag, with `<…>` for any arguments. Empty if the functor is not known.
};

Template template_of(const KernelRow& row);

}  // namespace kstat
