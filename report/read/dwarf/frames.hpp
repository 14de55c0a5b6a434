// The functions whose code lies at an address: the one that was compiled, and those inlined into it.
#pragma once

#include <map>

#include "read/dwarf/debug_info.hpp"
#include "read/dwarf/markings.hpp"

namespace kstat::dwarf {

// Whether a function of this name is Kokkos's, the standard library's or the compiler's.
bool is_library_function(std::string_view name);

// A library's function has only its name and line.
struct Frame {
  std::string name;  // With its scopes, and without its parameters.
  SourceLine source = {};
  Marking marking = Marking::unknown;
  bool is_lambda = false;      // Or another function that has no heading of its own, such as an OpenMP region.
  bool asks_for_side = false;  // Up to its line, it has a condition on where data is.
};

// A place is an address, or in an object an offset in the file. Missing or damaged debug info gives no frames.
class Frames {
 public:
  explicit Frames(const std::filesystem::path& binary);

  bool has_debug_info() const { return info_.has_value(); }
  // Each gives the innermost first. The names alone need no line table and no source.
  std::vector<std::string> names_at(std::uint64_t place);
  std::vector<Frame> at(std::uint64_t place, std::string_view symbol);

 private:
  // Stretches of code by their starts, each with its end.
  using Stretches = std::multimap<std::uint64_t, std::pair<std::uint64_t, Die>>;
  struct UnitFunctions {
    Stretches stretches;
    bool has_nested = false;
  };

  std::vector<Die> chain_at(std::uint64_t address);
  std::optional<Die> function_at(const Die& unit, std::uint64_t address);
  std::vector<Die> folded_function(std::uint64_t address, std::string_view symbol);
  const std::string& name_of(const Die& function);
  const DebugFile& described() const { return separate_ ? *separate_ : *file_; }

  std::optional<DebugFile> file_;
  std::optional<DebugFile> separate_;
  std::optional<DebugInfo> info_;
  Stretches units_;
  std::map<const void*, UnitFunctions> functions_;  // By unit.
};

}  // namespace kstat::dwarf
