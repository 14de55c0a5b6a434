// Whether a function is for the host alone. No compiler's debug info says so, so the source has to.
#pragma once

#include "profile/host_faults.hpp"
#include "read/dwarf/die.hpp"
#include "read/dwarf/source_tokens.hpp"

namespace kstat::dwarf {

// A `plain` function's heading has nothing that could be a macro. A `marked` one has `constexpr`, or a word such as
// KOKKOS_FUNCTION, and so may be device code.
enum class Marking : std::uint8_t { plain, unknown, marked };

// For the heading that has this name on this line. A constructor has no result, so there any word is a macro.
Marking marking_in(const SourceTokens& tokens, std::uint64_t line, std::string_view name, bool has_result);

// Where a function is defined, and where it is first declared. `function` is no instance of an inlined one.
std::vector<SourceLine> headings_of(const Die& function);

// `owner` is its class, if it has one.
Marking marking_of(const Die& function, const std::optional<Die>& owner, SourceFiles& sources);

// The plain member functions of a class, other than those that make, copy or destroy it.
struct HostFunctions {
  std::string name;  // Of the only one, as `Curve::at`, or else `Curve::…`. Empty if there is none.
  bool are_all = false;
};
HostFunctions host_functions_of(const Die& type, SourceFiles& sources);

// Whether these lines have a condition that seems to ask if data is on the host or on the device.
bool asks_for_side(const SourceTokens& tokens, std::uint64_t first_line, std::uint64_t last_line);

}  // namespace kstat::dwarf
