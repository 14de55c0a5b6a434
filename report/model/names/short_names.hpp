// Short names for a set of types, which still tell them apart.
#pragma once

#include <string>
#include <vector>

#include "classify/type_name.hpp"

namespace kstat {

// One for each type. Among a template's instantiations, the arguments that differ stay and those that all share become
// `…`. A template that comes once keeps its arguments if they are short. Parameters are left out.
std::vector<std::string> short_names(const std::vector<const TypeName*>& types);

}  // namespace kstat
