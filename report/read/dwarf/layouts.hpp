// Functors' layouts from the debug info of the binary that holds their records.
#pragma once

#include <chrono>
#include <filesystem>

#include "profile/profile.hpp"
#include "support/error.hpp"

namespace kstat::dwarf {

struct DebugSearch {
  std::vector<std::filesystem::path> debug_folders;  // Before /usr/lib/debug.
  // What is not read by then is left out.
  std::optional<std::chrono::steady_clock::time_point> deadline;
};

// The file cannot be opened, or is not the one that the sites are from.
class WrongBinary : public Error {
 public:
  using Error::Error;
};

struct LayoutsRead {
  std::map<Id, Layout> layouts;
  std::map<Id, std::string> failures;  // For each other site: why, and what to do.
  bool ran_out_of_time = false;        // Then some sites are in neither.
};

// `sites` are of one module, and each has a `record_offset`. In an archive, that counts from the archive's start.
// Throws WrongBinary.
LayoutsRead read_layouts(const std::filesystem::path& binary, const std::map<Id, const Site*>& sites,
                         const DebugSearch& search);

}  // namespace kstat::dwarf
