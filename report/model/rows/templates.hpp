// Which kernels are instantiations of one template.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

struct Template {
  Id id = 0;         // The same for the kernels of one program that are written once.
  std::string name;  // The functor and its work tag, with `<…>` for any arguments. Empty if the functor is not known.
  std::string place = {};  // What tells a lambda from its function's others, as "@tank.cpp:7" or "#2". It may be empty.
};

Template template_of(const KernelRow& row);

// One for each row. Rows that share a site share the parsing of its name.
std::vector<Template> templates_of(const std::vector<const KernelRow*>& rows);

}  // namespace kstat
