// The `FILE…` arguments of a study.
#pragma once

#include "read/load/load.hpp"

namespace kstat::load {

// Reads what any command does, and takes a file of any other name for a table.
// The program of a run is the name of its application: that
// of a table's file, and with `by_file` that of each argument.
Profile load_applications(const Request& request, bool by_file);

}  // namespace kstat::load
