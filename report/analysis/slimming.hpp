// A functor without what its kernel never reads.
#pragma once

#include "analysis/parts.hpp"
#include "kernels/usage.hpp"

namespace kstat {

// A part that is read, and cannot be taken apart further.
struct Piece {
  std::string path;  // As its own lambda or functor spells it: `params.gamma`, `this->x` or `fields[0].data`.
  std::string type;
  std::uint64_t size = 0;
  std::uint64_t align = 1;
  bool is_certain = false;
};

// An array is taken apart only with `splits_arrays`, and only if few of its elements are read.
std::vector<Piece> pieces_read(const Part& functor, const Usage& usage, bool splits_arrays);

struct Slimming {
  bool is_for_class = false;  // The pieces are the members of a new class. Else they are captured.
  std::vector<const Part*> replaced;
  std::vector<Piece> kept;
  std::vector<std::string> unread;        // Captures of which nothing is read.
  std::vector<std::string> names_in_use;  // Of all captures.
  Part likely;
  Part largest;  // With the most padding that another order of the captures could give.
};

// It points into `functor`.
Slimming slimmed(const KernelRow& row, const Part& functor, const Usage& usage, bool splits_arrays);

}  // namespace kstat
