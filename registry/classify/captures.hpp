// nvcc hands Kokkos a wrapper in place of a lambda. It holds the captures in their order, without their names, and then
// a pointer of its own.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classify/lambdas.hpp"
#include "profile/layout.hpp"

namespace kstat {

inline constexpr const char* nvcc_pointer_name = "[nvcc]";

// False for a base, and for a member that has no name or one of nvcc's.
bool has_source_name(const Member& member);

// Which of the lambda's captures a member of its wrapper is.
struct Capture {
  std::optional<std::size_t> index;  // Empty unless that is certain.
  std::string name;                  // The capture's, or else as `[maybe a or b]` or `[capture 3]`.
};

// nvcc also captures constants that the host compiler does not, and nothing tells one of those from a capture of its
// type beside it.
std::vector<Capture> captures_of(const std::vector<const Member*>& wrapper, const std::vector<const Member*>& lambda);

// Gives the captures in `target` that nvcc named the names that a host build of the same kernel has for them.
void lend_names(const Layout& host, Layout& target);

}  // namespace kstat
