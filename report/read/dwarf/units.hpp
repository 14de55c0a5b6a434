#pragma once

#include <chrono>

#include "read/dwarf/die.hpp"

namespace kstat::dwarf {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// The deadline has passed. It is no Error, so that it ends the whole reading.
struct OutOfTime {};

// Walks once through a file's units, each of which is read only when it is asked for.
class Units {
 public:
  Units(Dwarf& info, Deadline deadline) : info_(info), deadline_(deadline) {}

  // A split unit stands in its skeleton's place. Throws OutOfTime.
  std::optional<Die> next();

  // Why a unit was left out, if one was.
  const std::string& trouble() const { return trouble_; }

 private:
  Dwarf& info_;
  Deadline deadline_;
  Dwarf_CU* unit_ = nullptr;
  bool is_done_ = false;
  std::string trouble_;
};

}  // namespace kstat::dwarf
