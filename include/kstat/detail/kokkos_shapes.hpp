// Tells the library of a launch's tile or team. A policy that lacks a member that this asks for tells nothing.
#ifndef KSTAT_DETAIL_KOKKOS_SHAPES_HPP
#define KSTAT_DETAIL_KOKKOS_SHAPES_HPP

#include "asked_shape.hpp"
#include "kokkos_facts.hpp"
#include "lookup.h"

namespace kstat::detail {

// The digest lets the library see at once that a launch has the shape of the last one.
using ShapeReceiver = void(const void* record, const AskedShape* shape, uint64_t digest);

KSTAT_DETAIL_HIDDEN inline void find_shape_receiver(const void* record, const AskedShape* shape, uint64_t digest);
KSTAT_DETAIL_HIDDEN inline ShapeReceiver* shape_receiver = &find_shape_receiver;

inline void find_shape_receiver(const void* record, const AskedShape* shape, uint64_t digest) {
  auto* const found = reinterpret_cast<ShapeReceiver*>(kstat_detail_look_up("kstat_mark_shape"));
  __atomic_store_n(&shape_receiver, found, __ATOMIC_RELAXED);
  if (found != nullptr) found(record, shape, digest);
}

constexpr uint64_t mixed(uint64_t digest, uint64_t size) { return (digest + size) * 0x9E3779B97F4A7C15U; }

template <class P>
using DefaultSpace = enable_if_t<P::execution_space_is_defaulted>;
template <class P>
using TileMembers = void_t<decltype(declval<const P&>().m_tile[0] + declval<const P&>().m_tune_tile_size),
                           decltype(P::inner_direction == P::iteration_pattern::inner_direction),
                           enable_if_t<P::rank <= AskedShape::most_ranks>>;
template <class P>
using TeamMembers = decltype(declval<const P&>().scratch_size(0, 0) + declval<const P&>().impl_auto_team_size() +
                             declval<const P&>().impl_auto_vector_length() + declval<const P&>().impl_vector_length());

// GCC would clear the whole struct with `rep stos`, which takes as long as all the rest of a recorded launch.
__attribute__((always_inline)) KSTAT_DETAIL_HIDDEN inline void clear(AskedShape& shape) {
  constexpr unsigned part = 64;
  __builtin_memset(&shape, 0, part);
  __builtin_memset(reinterpret_cast<char*>(&shape) + part, 0, sizeof(shape) - part);
}

// A host's default is 2 in each dimension but the innermost, which it takes whole.
template <class P>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void send_tile(const kstat_record& record, const P& policy) noexcept {
  constexpr int right = 2;  // Kokkos::Iterate::Right
  constexpr auto rank = static_cast<unsigned>(P::rank);
  constexpr unsigned innermost = static_cast<int>(P::inner_direction) == right ? rank - 1 : 0;
  ShapeReceiver* const receive = __atomic_load_n(&shape_receiver, __ATOMIC_RELAXED);
  if (receive == nullptr) return;
  AskedShape shape;
  detail::clear(shape);
  shape.is_default_tile = policy.m_tune_tile_size;
  shape.iterates_right = static_cast<int>(P::iteration_pattern::inner_direction) == right;
  shape.names_space = !has<DefaultSpace, P>;
  uint64_t digest = mixed(0, shape.is_default_tile);
  for (unsigned i = 0; i < rank; ++i) {
    const auto length = policy.m_upper[i] - policy.m_lower[i];
    if (length <= 0) return;  // Kokkos launches nothing.
    const bool is_hosts_default = kokkos_backend == KSTAT_BACKEND_HOST && policy.m_tune_tile_size &&
                                  policy.m_tile[i] == (i == innermost ? length : 2);
    shape.tile[i] = is_hosts_default ? 0 : static_cast<uint64_t>(policy.m_tile[i]);
    digest = mixed(digest, shape.tile[i]);
  }
  receive(&record, &shape, digest);
}

// Serial keeps no team size, no host keeps a vector length, and Serial counts a thread's scratch as its team's.
template <class P>
__attribute__((noinline)) KSTAT_DETAIL_HIDDEN void send_team(const kstat_record& record, const P& policy,
                                                             uint64_t functors_scratch) noexcept {
  constexpr bool is_serial = policy_facts<P>.exec_space.has_at(0, "Serial");
  ShapeReceiver* const receive = __atomic_load_n(&shape_receiver, __ATOMIC_RELAXED);
  if (receive == nullptr) return;
  AskedShape shape;
  detail::clear(shape);
  if (!is_serial && !policy.impl_auto_team_size()) shape.team_size = static_cast<uint64_t>(policy.team_size());
  if (kokkos_backend != KSTAT_BACKEND_HOST && !policy.impl_auto_vector_length())
    shape.vector_length = static_cast<uint64_t>(policy.impl_vector_length());
  uint64_t digest = mixed(mixed(mixed(0, shape.team_size), shape.vector_length), functors_scratch);
  for (int level = 0; level < 2; ++level) {
    shape.team_scratch[level] = static_cast<uint64_t>(policy.scratch_size(level, 0));
    shape.thread_scratch[level] = static_cast<uint64_t>(policy.scratch_size(level, 1)) - shape.team_scratch[level];
    digest = mixed(mixed(digest, shape.team_scratch[level]), shape.thread_scratch[level]);
  }
  shape.team_scratch[0] += functors_scratch;
  shape.names_space = !has<DefaultSpace, P>;
  receive(&record, &shape, digest);
}

template <class F>
using TeamShmemSize = void_t<decltype(&F::team_shmem_size), decltype(uint64_t(declval<const F&>().team_shmem_size(1)))>;
template <class F>
using PairedFunctor = void_t<decltype(declval<const F&>().get_functor()), decltype(declval<const F&>().get_reducer()),
                             enable_if_t<type_name<F>.has_at(0, "Kokkos::Impl::Combined")>>;

// A functor may ask for level-0 scratch itself. Kokkos calls this function too, unless it is overloaded.
template <class F>
uint64_t scratch_of_functor([[maybe_unused]] const F& functor, [[maybe_unused]] int team_size) {
  if constexpr (has<TeamShmemSize, F>) {
    return static_cast<uint64_t>(functor.team_shmem_size(team_size > 0 ? team_size : 1));
  } else if constexpr (has<PairedFunctor, F>) {
    return detail::scratch_of_functor(functor.get_functor(), team_size);
  } else {
    return 0;
  }
}

}  // namespace kstat::detail

// A macro, so that a kernel with a range instantiates nothing more.
#define KSTAT_DETAIL_SEND_SHAPE(Policy, record, policy, functor)                                            \
  if constexpr (::kstat::detail::has<::kstat::detail::TileMembers, Policy>) {                               \
    ::kstat::detail::send_tile<Policy>(record, policy);                                                     \
  } else if constexpr (::kstat::detail::has<::kstat::detail::TeamMembers, Policy>) {                        \
    ::kstat::detail::send_team<Policy>(record, policy,                                                      \
                                       ::kstat::detail::scratch_of_functor(functor, (policy).team_size())); \
  }

#endif
