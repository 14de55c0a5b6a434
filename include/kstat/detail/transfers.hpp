// Reports the copies between host and device that a host build leaves out.
#ifndef KSTAT_DETAIL_TRANSFERS_HPP
#define KSTAT_DETAIL_TRANSFERS_HPP

#include "describe.hpp"
#include "lookup.h"
#include "transfer_event.hpp"

namespace kstat::detail {

using TransferReceiver = void(TransferEvent event, const char* label, uint64_t bytes);

// Null unless kstat's library is loaded. Call it only once Kokkos has started.
KSTAT_DETAIL_HIDDEN inline TransferReceiver* transfer_receiver() {
  static auto* const found = reinterpret_cast<TransferReceiver*>(kstat_detail_look_up("kstat_note_transfer"));
  return found;
}

KSTAT_DETAIL_HIDDEN inline void tell(TransferEvent event) {
  if (transfer_receiver() != nullptr) transfer_receiver()(event, "", 0);
}

// A specialised View, such as Sacado's, holds more than its value type shows. An unmanaged one may outlive its label.
template <class Copied>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void tell_of(TransferEvent event, const Copied& view) {
  const bool is_plain = is_void_v<typename Copied::traits::specialize>;
  const uint64_t bytes = view.size() * sizeof(typename Copied::value_type);
  const bool has_label = !Copied::traits::memory_traits::is_unmanaged && bytes != 0;
  transfer_receiver()(event, has_label ? view.label().c_str() : "", is_plain || bytes == 0 ? bytes : ~uint64_t{0});
}

// In a host build the device's spaces are the host's. Programs mostly name the host by its memory space and the device
// by its execution space, so that is how the hook reads them.
template <class Space, class = void>
inline constexpr bool is_memory_space = false;
template <class Space>
inline constexpr bool is_memory_space<Space, enable_if_t<is_same_v<Space, typename Space::memory_space>>> = true;

}  // namespace kstat::detail

#endif
