// Which side of a DualView was modified last. A host build of Kokkos does not keep that, so the hook does.
#ifndef KSTAT_DETAIL_DUAL_VIEW_STATE_HPP
#define KSTAT_DETAIL_DUAL_VIEW_STATE_HPP

#include "transfers.hpp"

namespace kstat::detail {

// Such a DualView may have both its sides in the host's memory in a GPU build too.
template <class>
inline constexpr bool names_memory_space = false;
template <template <class, class...> class Kind, class T, class... P>
inline constexpr bool names_memory_space<const Kind<T, P...>*> = (is_memory_space<P> || ...);

class DualViewState {
 public:
  // A side is `host` or `device`, with `guessed` added if only the kind of space that named it says so.
  static constexpr uint8_t host = 1, device = 2, guessed = 4;

  // `kokkos_side` is 0 for the host, 1 for the device, and -1 if the space fits both.
  template <class Space>
  static uint8_t side_of(int kokkos_side) {
    if (kokkos_side >= 0) return kokkos_side == 0 ? host : device;
    return is_memory_space<Space> ? guessed | host : guessed | device;
  }

  // `flags` are Kokkos's, which a DualView shares with its copies and subviews. Before them comes their allocation's
  // label, padded with zeros. The state is a byte of that padding, so it lasts exactly as long as they do.
  explicit DualViewState(unsigned* flags, bool may_have_one_side = false)
      : byte_(flags != nullptr && transfer_receiver() != nullptr ? reinterpret_cast<uint8_t*>(flags) - 2 : nullptr),
        may_have_one_side_(may_have_one_side) {}

  void modify(uint8_t side) const {
    if (byte_ != nullptr) __atomic_store_n(byte_, side, __ATOMIC_RELAXED);
  }
  void clear() const { modify(0); }

  // Call after Kokkos's own sync. If that did copy, it has reported the copy and cleared this state.
  template <class Copied>
  void sync(uint8_t side, const Copied& view) const {
    const uint8_t modified = get();
    if (modified == 0) return;
    const bool is_guess = ((modified | side) & guessed) != 0;
    if (is_other(modified, side)) {
      const TransferEvent named = side == host ? TransferEvent::sync_host : TransferEvent::sync_device;
      detail::tell_of(is_guess || may_have_one_side_ ? TransferEvent::sync : named, view);
      clear();
    } else if (is_guess) {
      tell(TransferEvent::unclear_sync);
    }
  }

  // Returns Kokkos's answer to need_sync. If a GPU build's might differ, the program may skip a sync that it makes
  // there.
  bool need_sync(uint8_t side, bool answer) const {
    const uint8_t modified = get();
    if (!answer && modified != 0 && (is_other(modified, side) || ((modified | side) & guessed) != 0))
      tell(TransferEvent::unclear_sync);
    return answer;
  }

 private:
  static bool is_other(uint8_t a, uint8_t b) { return ((a ^ b) & host) != 0; }
  uint8_t get() const { return byte_ != nullptr ? __atomic_load_n(byte_, __ATOMIC_RELAXED) : uint8_t{0}; }

  uint8_t* byte_;
  bool may_have_one_side_;
};

// Stands for one of Kokkos's flags, to see it being reset: by a sync that copies, realloc or clear_sync_state.
class DualViewFlag {
 public:
  DualViewFlag(unsigned* flags, int index) : flags_(flags), index_(index) {}

  operator unsigned&() const { return flags_[index_]; }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  unsigned operator=(unsigned value) const {
    if (value == 0) DualViewState(flags_).clear();
    return flags_[index_] = value;
  }

 private:
  unsigned* flags_;
  int index_;
};

}  // namespace kstat::detail

#endif
