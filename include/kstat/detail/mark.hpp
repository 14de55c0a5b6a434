// Hands a record to the loaded tool, with the ID that the tool gave the launch.
#ifndef KSTAT_DETAIL_MARK_HPP
#define KSTAT_DETAIL_MARK_HPP

#include "describe.hpp"
#include "kokkos_config.hpp"
#include "kokkos_shapes.hpp"
#include "lookup.h"
#include "transfers.hpp"

namespace kstat::detail {

inline constexpr uint64_t unknown_iterations = ~uint64_t{0};

using Receiver = void(uint64_t kernel_id, const void* record, uint64_t iterations, const void* functor);
// The callback of Kokkos PR #6844, which is all that a functor-size tool has.
using SizeReceiver = void(uint64_t kernel_id, const void* record);

KSTAT_DETAIL_HIDDEN inline void find_receiver(uint64_t kernel_id, const void* record, uint64_t iterations,
                                              const void* functor);
KSTAT_DETAIL_HIDDEN inline Receiver* receiver = &find_receiver;

KSTAT_DETAIL_HIDDEN inline void to_other_tool(uint64_t kernel_id, const void* record, uint64_t /*iterations*/,
                                              const void* /*functor*/) {
  static auto* const found = reinterpret_cast<SizeReceiver*>(kstat_detail_look_up("kokkosp_mark_kernel_static_info"));
  if (found != nullptr) found(kernel_id, record);
}

// Runs at the first launch that a tool sees.
inline void find_receiver(uint64_t kernel_id, const void* record, uint64_t iterations, const void* functor) {
  auto* found = reinterpret_cast<Receiver*>(kstat_detail_look_up("kstat_mark_functor"));
  if (found == nullptr) found = &to_other_tool;
  __atomic_store_n(&receiver, found, __ATOMIC_RELAXED);
#ifdef KSTAT_DETAIL_WATCHES_TRANSFERS
  tell(TransferEvent::watching);
#endif
  found(kernel_id, record, iterations, functor);
}

// Out of line, so that each kernel has only a call. It takes values, which lets the policy stay in registers.
template <class Begin, class End>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void send(uint64_t kernel_id, const kstat_record& record, Begin begin,
                                                        End end, const void* functor) noexcept {
  const uint64_t iterations = end > begin ? static_cast<uint64_t>(end - begin) : 0;
  __atomic_load_n(&receiver, __ATOMIC_RELAXED)(kernel_id, &record, iterations, functor);
}

template <int rank, class Index>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void send_box(uint64_t kernel_id, const kstat_record& record,
                                                            const Index* lower, const Index* upper,
                                                            const void* functor) noexcept {
  uint64_t iterations = 1;
  for (int i = 0; i < rank; ++i) iterations *= upper[i] > lower[i] ? uint64_t(upper[i] - lower[i]) : 0;
  __atomic_load_n(&receiver, __ATOMIC_RELAXED)(kernel_id, &record, iterations, functor);
}

// For a RangePolicy, an MDRangePolicy, a TeamPolicy, whose iterations are its teams, and any other.
template <class Policy>
auto hand_over(uint64_t kernel_id, const kstat_record& record, const Policy& policy, const void* functor,
               int /*preferred*/) -> decltype(void(uint64_t(policy.end() - policy.begin()))) {
  detail::send(kernel_id, record, policy.begin(), policy.end(), functor);
}
template <class Policy>
auto hand_over(uint64_t kernel_id, const kstat_record& record, const Policy& policy, const void* functor,
               int /*preferred*/)
    -> decltype(detail::send_box<Policy::rank>(0, record, &policy.m_lower[0], &policy.m_upper[0], functor)) {
  detail::send_box<Policy::rank>(kernel_id, record, &policy.m_lower[0], &policy.m_upper[0], functor);
}
template <class Policy>
auto hand_over(uint64_t kernel_id, const kstat_record& record, const Policy& policy, const void* functor,
               int /*preferred*/) -> decltype(void(int64_t(policy.league_size()))) {
  detail::send(kernel_id, record, int64_t{0}, int64_t(policy.league_size()), functor);
}
template <class Policy>
void hand_over(uint64_t kernel_id, const kstat_record& record, const Policy& /*policy*/, const void* functor,
               long /*otherwise*/) {
  detail::send(kernel_id, record, uint64_t{0}, unknown_iterations, functor);
}

}  // namespace kstat::detail

// Returns what Kokkos's call of the tool does. If that has changed the ID, a tool is listening and gets the record.
// A guard object would be shorter, but GCC takes half as long again over a hook with one. `P` is the policy's type.
#define KSTAT_DETAIL_RETURN_MARKED(record, policy, functor, id, ...) \
  const kstat_u64 id_before = (id);                                  \
  (id) = KSTAT_RECORD_FOLLOWS;                                       \
  if constexpr (::kstat::detail::is_void_v<decltype(__VA_ARGS__)>) { \
    __VA_ARGS__;                                                     \
    KSTAT_DETAIL_HAND_OVER(record, policy, functor, id)              \
  } else {                                                           \
    auto response = __VA_ARGS__;                                     \
    KSTAT_DETAIL_HAND_OVER(record, policy, functor, id)              \
    return response;                                                 \
  }
// It names the record only once: Clang 21 crashes on a second use of a `used` variable in code that it never emits.
#define KSTAT_DETAIL_HAND_OVER(record, policy, functor, id)                          \
  if ((id) == KSTAT_RECORD_FOLLOWS) {                                                \
    (id) = id_before;                                                                \
  } else {                                                                           \
    const kstat_record& marked = record;                                             \
    ::kstat::detail::hand_over(id, marked, policy, __builtin_addressof(functor), 0); \
    KSTAT_DETAIL_SEND_SHAPE(P, marked, policy, functor)                              \
  }

#endif
