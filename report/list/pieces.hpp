// The pieces of source that matter most. The instantiations of one template or lambda are one piece.
#pragma once

#include "list/code_groups.hpp"
#include "list/concerns.hpp"

namespace kstat {

struct SourcePiece {
  Id template_id = 0;
  std::string name;
  std::uint64_t kernels = 0;              // Those of its kernels by which it was ranked.
  std::optional<std::uint64_t> total_ns;  // Theirs.
  std::vector<Concern> concerns;          // Of the one that took the longest, or else of the worst.
};

struct Priorities {
  std::vector<SourcePiece> pieces;
  std::vector<CodeGroup> large_templates;  // They fill the places that the pieces leave.
  // Of all kernels, and only if that is enough to matter.
  std::optional<std::uint64_t> code_bytes;
};

// Three at most. Those that a run timed come first, the longest first; then the gravest cause, and the most of it.
Priorities priorities_of(const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies);

}  // namespace kstat
