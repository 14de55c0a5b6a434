// Names that stay the same when lines move, a lambda is added beside another, or the build is made in another folder.
#pragma once

#include <string>
#include <string_view>

#include "classify/type_name.hpp"

namespace kstat {

// As `Flux<3>::apply::lambda`, with no parameters.
std::string stable_name(const TypeName& type);

// With `*` for each line number or address, and with no folder in an absolute path.
std::string stable_label(std::string_view label);

}  // namespace kstat
