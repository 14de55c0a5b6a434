// The `FILE…` arguments of a study.
#pragma once

#include "commands/inputs.hpp"

namespace kstat::commands {

// Reads databases, functor-size tables and folders of both. The program of a run is the name of its application: that
// of a table's file, and with `by_file` that of each argument.
Profile load_applications(const Inputs& inputs, bool by_file);

}  // namespace kstat::commands
