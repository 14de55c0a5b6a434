// Who gets an event: kstat, the chained tool, or both.
#pragma once

#include "tool/chain.hpp"
#include "tool/lifecycle.hpp"

namespace kstat::tool {

inline Chain* chained_tool = nullptr;  // Set before state::chained is.

inline Chain* chain() {
  return (state::bits.load(std::memory_order_acquire) & state::chained) != 0 ? chained_tool : nullptr;
}

inline bool is_ours() { return (state::now() & state::listening) != 0 && (chain() == nullptr || !Chain::is_calling()); }
inline bool is_observed() { return (state::now() & state::relayed) != 0 && is_ours(); }

template <class Callback, class... Arguments>
void forward(Callback callback, Arguments... arguments) {
  if (const Chain* const other = chain()) other->call(callback, arguments...);
}

// Where kstat does not listen, Kokkos holds the other tool's own IDs.
template <class Ids, class Id, class Callback, class... Rest>
void forward_for(Ids Chain::*ids, Id id, bool for_the_last_time, Callback callback, Rest... rest) {
  Chain* const other = chain();
  if (other == nullptr) return;
  const std::optional<std::uint64_t> theirs = is_ours() ? (other->*ids).find(id, for_the_last_time) : id;
  if (theirs) other->call(callback, static_cast<Id>(*theirs), rest...);
}

// This thread's recorder, if kstat is listening and no state but `bits` is set. Else null.
__attribute__((always_inline)) inline Recorder* recorder_if(std::uint8_t bits) {
  return __builtin_expect(state::now() == (state::listening | bits), 1) ? recorders_by_thread.find() : nullptr;
}

// Null unless launches are only counted and timed.
__attribute__((always_inline)) inline Recorder* quick_recorder() { return recorder_if(0); }

}  // namespace kstat::tool
