// The `FILE…` arguments of a study.
#pragma once

#include "read/load/load.hpp"

namespace kstat::load {

// Reads databases and binaries as other commands do, and any other file as a functor-size table. Each run's `program`
// names its application. For a table that is the file's name, and with `by_file` it is always the argument's name.
Profile load_applications(const Request& request, bool by_file);

}  // namespace kstat::load
