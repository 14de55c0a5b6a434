// What a kernel's source is written to do, which its device code can then be held against.
#pragma once

#include "profile/layout.hpp"
#include "read/dwarf/source_tokens.hpp"

namespace kstat::dwarf {

// For the first lambda of the statement that starts on this line, or else for the `operator()` there. It sets the
// layout's `body`, and clears `is_for_host` of each member that the body does not name.
void read_body(const SourceTokens& tokens, std::uint64_t line, Layout& layout);

}  // namespace kstat::dwarf
