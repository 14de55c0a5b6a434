// Hands a record to the loaded tool, with the ID that the tool gave the launch.
#ifndef KSTAT_DETAIL_MARK_HPP
#define KSTAT_DETAIL_MARK_HPP

#include "describe.hpp"
#include "lookup.h"

namespace kstat::detail {

// `iterations` is zero where it is not known.
using Receiver = void(std::uint64_t kernel_id, const void* record, std::uint64_t iterations);
// The callback of Kokkos PR #6844, which is all that a functor-size tool has.
using SizeReceiver = void(std::uint64_t kernel_id, const void* record);

KSTAT_DETAIL_HIDDEN inline void find_receiver(std::uint64_t kernel_id, const void* record, std::uint64_t iterations);
KSTAT_DETAIL_HIDDEN inline Receiver* receiver = &find_receiver;

KSTAT_DETAIL_HIDDEN inline void to_other_tool(std::uint64_t kernel_id, const void* record,
                                              std::uint64_t /*iterations*/) {
  static auto* const found = reinterpret_cast<SizeReceiver*>(kstat_detail_look_up("kokkosp_mark_kernel_static_info"));
  if (found != nullptr) found(kernel_id, record);
}

// Runs at the first launch that a tool sees.
inline void find_receiver(std::uint64_t kernel_id, const void* record, std::uint64_t iterations) {
  auto* found = reinterpret_cast<Receiver*>(kstat_detail_look_up("kstat_mark_record"));
  if (found == nullptr) found = &to_other_tool;
  __atomic_store_n(&receiver, found, __ATOMIC_RELAXED);
  found(kernel_id, record, iterations);
}

// Out of line, so that each kernel has only a call. It takes values, which lets the policy stay in registers.
template <class Begin, class End>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void send(std::uint64_t kernel_id, const kstat_record& record,
                                                        Begin begin, End end) noexcept {
  const std::uint64_t iterations = end > begin ? static_cast<std::uint64_t>(end - begin) : 0;
  __atomic_load_n(&receiver, __ATOMIC_RELAXED)(kernel_id, &record, iterations);
}

// Only a RangePolicy has the number of iterations at hand.
template <class Policy>
auto hand_over(std::uint64_t kernel_id, const kstat_record& record, const Policy& policy, int /*preferred*/)
    -> decltype(void(std::uint64_t(policy.end() - policy.begin()))) {
  detail::send(kernel_id, record, policy.begin(), policy.end());
}
template <class Policy>
void hand_over(std::uint64_t kernel_id, const kstat_record& record, const Policy& /*policy*/, long /*otherwise*/) {
  detail::send(kernel_id, record, 0, 0);
}

// Lives across Kokkos's call of the tool. If the ID has changed by its end, a tool is listening and gets the record.
template <class Policy>
class Mark {
 public:
  __attribute__((always_inline)) Mark(const kstat_record& record, const Policy& policy, std::uint64_t& kernel_id)
      : record_(record), policy_(policy), kernel_id_(kernel_id), before_(kernel_id) {
    kernel_id = KSTAT_RECORD_FOLLOWS;
  }
  Mark(const Mark&) = delete;
  Mark& operator=(const Mark&) = delete;
  __attribute__((always_inline)) ~Mark() {
    if (kernel_id_ == KSTAT_RECORD_FOLLOWS) {
      kernel_id_ = before_;
    } else {
      detail::hand_over(kernel_id_, record_, policy_, 0);
    }
  }

 private:
  const kstat_record& record_;
  const Policy& policy_;
  std::uint64_t& kernel_id_;
  std::uint64_t before_;
};

}  // namespace kstat::detail

#endif
