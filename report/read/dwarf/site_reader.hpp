#pragma once

#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/layouts.hpp"
#include "read/dwarf/units.hpp"

namespace kstat::dwarf {

// Reads the units of `file` in turn, until it has met every site's record. A failure speaks of the file as "it".
LayoutsRead read_sites(const DebugFile& file, const std::map<Id, const Site*>& sites, Deadline deadline);

}  // namespace kstat::dwarf
