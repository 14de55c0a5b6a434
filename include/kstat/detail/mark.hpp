// Hands a record to the loaded tool, with the ID that the tool gave the launch.
#ifndef KSTAT_DETAIL_MARK_HPP
#define KSTAT_DETAIL_MARK_HPP

#include "describe.hpp"
#include "lookup.hpp"

namespace kstat::detail {

using Receiver = void(std::uint64_t kernel_id, const void* record);

KSTAT_DETAIL_HIDDEN inline void find_receiver(std::uint64_t kernel_id, const void* record);
KSTAT_DETAIL_HIDDEN inline Receiver* receiver = &find_receiver;

KSTAT_DETAIL_HIDDEN inline void no_receiver(std::uint64_t /*kernel_id*/, const void* /*record*/) {}

// Runs at the first launch that a tool sees. A functor-size tool has only the callback of Kokkos PR #6844.
inline void find_receiver(std::uint64_t kernel_id, const void* record) {
  Receiver* found = look_up<Receiver>("kstat_mark_record");
  if (found == nullptr) found = look_up<Receiver>("kokkosp_mark_kernel_static_info");
  if (found == nullptr) found = &no_receiver;
  __atomic_store_n(&receiver, found, __ATOMIC_RELAXED);
  found(kernel_id, record);
}

// Lives across Kokkos's call of the tool. If the ID has changed by its end, a tool is listening and gets the record.
class Mark {
 public:
  __attribute__((always_inline)) Mark(const kstat_record& record, std::uint64_t& kernel_id)
      : record_(record), kernel_id_(kernel_id), before_(kernel_id) {
    kernel_id = unset;
  }
  Mark(const Mark&) = delete;
  Mark& operator=(const Mark&) = delete;
  __attribute__((always_inline)) ~Mark() {
    if (kernel_id_ == unset) {
      kernel_id_ = before_;
    } else {
      __atomic_load_n(&receiver, __ATOMIC_RELAXED)(kernel_id_, &record_);
    }
  }

 private:
  // Tools use both zero and all ones as IDs. This value fits the immediate of one instruction.
  static constexpr std::uint64_t unset = 0xFFFFFFFF9B4B53E7;

  const kstat_record& record_;
  std::uint64_t& kernel_id_;
  std::uint64_t before_;
};

}  // namespace kstat::detail

#endif
