// What a kernel's source is written to do, which its device code can then be held against.
#pragma once

#include "profile/layout.hpp"
#include "read/dwarf/source_tokens.hpp"

namespace kstat::dwarf {

// For the first lambda of the statement that starts on this line, or else for the `operator()` there. `layout` says
// which names are Views.
KernelBody body_in(const SourceTokens& tokens, std::uint64_t line, const Layout& layout);

}  // namespace kstat::dwarf
