// One walk through a file's debug info.
#pragma once

#include <functional>

#include "read/dwarf/debug_file.hpp"
#include "read/dwarf/members.hpp"

namespace kstat::dwarf {

// The units, and the readers that remember what they have seen of them.
struct DebugInfo {
  DebugInfo(const DebugFile& file, Deadline deadline) : units(file.debug_info(), deadline) {}

  Units units;
  Scopes scopes;
  Definitions definitions{units, scopes};
  Types types{definitions};
  TypeNames names{scopes};
  SourceFiles sources;
  Members members{types, names, scopes, sources};
};

enum class Namespaces { all, of_kokkos };

using VisitFunction = std::function<void(std::size_t index, const Die& function, DebugInfo& info)>;

// Visits each function that starts at one of `places`: addresses, or in an object offsets in the file. It throws no
// Error, and stops at damage.
void for_each_function_at(const std::filesystem::path& binary, const std::vector<std::optional<std::uint64_t>>& places,
                          Namespaces namespaces, const VisitFunction& visit);

}  // namespace kstat::dwarf
