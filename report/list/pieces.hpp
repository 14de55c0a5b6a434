// The pieces of source that matter most. The instantiations of one template or lambda are one piece.
#pragma once

#include "list/code_groups.hpp"
#include "list/concerns.hpp"

namespace kstat {

struct SourcePiece {
  Id template_id = 0;
  std::string name;
  std::vector<const KernelRow*> rows;     // Those of its kernels by which it was ranked. That of `concerns` is first.
  std::optional<std::uint64_t> total_ns;  // Theirs.
  std::vector<Concern> concerns;          // Of the one that took the longest, or else of the worst.
};

struct Selection {
  std::vector<SourcePiece> pieces;
  std::vector<CodeGroup> large_templates;  // They come after the pieces.

  std::size_t size() const { return pieces.size() + large_templates.size(); }
};

struct Priorities : Selection {
  // Of all kernels, and only if that is enough to matter.
  std::optional<std::uint64_t> code_bytes;
  Selection runners_up;
};

// Three at most. Those that a run timed come first, the longest first; then the gravest cause, and the most of it.
Priorities priorities_of(const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies);

// One grave cause can take all three places. This adds the next piece for each cause that put none of them there.
void add_runners_up(Priorities& found, const std::vector<Concern>& concerns, const std::vector<CodeCopy>& copies);

}  // namespace kstat
