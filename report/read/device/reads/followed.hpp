// Which of the words that a kernel loads from its closure it then uses as addresses.
#pragma once

#include "profile/reads.hpp"
#include "read/device/reads/terms.hpp"

namespace kstat::device {

struct ClosureLoad {
  Value value;
  std::int64_t offset;
  std::int64_t size;
  bool has_index;  // Then a run-time index is added to `offset`.
};

// It may miss some, such as an address that is rounded or that passes through memory, other than a copy on the stack.
std::vector<ReadSpan> followed_among(const std::vector<ClosureLoad>& loads, const Flow& flow,
                                     const RelationIndex& definitions);

}  // namespace kstat::device
