// A functor without what its kernel never reads.
#pragma once

#include "model/members/parts.hpp"
#include "model/rows/usage.hpp"

namespace kstat {

// Why kstat cannot write the code that keeps a piece.
enum class Obstacle : std::uint8_t {
  none,
  is_private,
  is_hidden,
  has_no_name,
  is_in_unnamed_capture,
  is_reference,
  has_no_type_name
};

// A part that is read, and cannot be taken apart further.
struct Piece {
  std::string path;  // As its own lambda or functor spells it: `params.gamma`, `this->x` or `fields[0].data`.
  std::string type;
  std::uint64_t size = 0;
  std::uint64_t align = 1;
  bool is_certain = false;
  bool is_public = true;  // Each step of its path.
  Obstacle obstacle = Obstacle::none;
  std::string base = {};           // The type of the base class that declares it, if one does.
  std::string declared_type = {};  // In a new class: its type as source code.
  std::string lambda = {};         // Where one lambda captures another: the path of the one that it is in.
};

// An array is taken apart if few of its elements are read.
std::vector<Piece> pieces_read(const Part& functor, const Usage& usage);

// What a change to the source keeps and leaves out.
struct Rewrite {
  bool is_for_class = false;  // The pieces are the members of a new class. Else they are captured.
  bool has_inner_lambda = false;
  std::vector<Piece> kept;
  std::vector<std::string> unread;        // Captures of which nothing is read.
  std::vector<std::string> names_in_use;  // Of all captures.
};

struct Slimming {
  Rewrite rewrite;
  std::vector<const Part*> replaced;
  Part likely;
  Part largest;  // With the most padding that another order of the captures could give.
};

// It points into `functor`. Without `splits_arrays`, no array is taken apart.
Slimming slimmed(const KernelRow& row, const Part& functor, const Usage& usage, bool splits_arrays);

}  // namespace kstat
