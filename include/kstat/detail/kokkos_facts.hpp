// Describes a Kokkos dispatch. It asks types for their members, so a policy that lacks one leaves a field unknown.
#ifndef KSTAT_DETAIL_KOKKOS_FACTS_HPP
#define KSTAT_DETAIL_KOKKOS_FACTS_HPP

#include "kokkos_config.hpp"

namespace kstat::detail {

template <template <class> class Probe, class T, class = void>
inline constexpr bool has = false;
template <template <class> class Probe, class T>
inline constexpr bool has<Probe, T, void_t<Probe<T>>> = true;

template <class T>
using Complete = decltype(sizeof(T));
template <class T>
using Value = decltype(T::value);
template <class T>
using Untuned = decltype(T::untuned_mechanism);
template <class T>
using ValueType = typename T::value_type;
template <class P>
using Space = typename P::execution_space;
template <class P>
using WorkRange = typename P::WorkRange;
template <class P>
using Tiles = void_t<typename P::tile_type, decltype(P::rank)>;
template <class P>
using League = decltype(declval<const P&>().league_size());
template <class P>
using PolicyTraits = void_t<typename P::work_tag, decltype(P::launch_bounds::maxTperB),
                            decltype(P::launch_bounds::minBperSM), decltype(P::work_item_property::value)>;
template <class P>
using OwnIndexType = enable_if_t<!P::index_type_is_defaulted, typename P::index_type>;
template <class P>
using Occupancy = enable_if_t<P::experimental_contains_desired_occupancy>;

template <class P>
inline constexpr uint8_t policy_kind = has<Tiles, P>       ? KSTAT_POLICY_MDRANGE
                                       : has<League, P>    ? KSTAT_POLICY_TEAM
                                       : has<WorkRange, P> ? KSTAT_POLICY_RANGE
                                                           : KSTAT_POLICY_OTHER;

// The bits of Kokkos::Experimental::WorkItemProperty, in the order in which HIP tests them.
constexpr uint8_t hint_of(unsigned long property) {
  if ((property & 16U) != 0) return KSTAT_HINT_FORCE_GLOBAL;
  if ((property & 1U) != 0) return KSTAT_HINT_LIGHT;
  return (property & 2U) != 0 ? KSTAT_HINT_HEAVY : KSTAT_HINT_NONE;
}

// A tuning header may come after the hook. kokkos_tuning.hpp then specialises this.
template <class P, class = void>
inline constexpr uint32_t flags_of_tuning = 0;

template <class P>
constexpr Dispatch describe_policy() {
  Dispatch facts;
  facts.filled = KSTAT_FILLED_KOKKOS | (view_layout_flag != 0 ? unsigned{KSTAT_FILLED_VIEWS} : 0U);
  facts.flags =
      kokkos_build_flags | view_layout_flag | debug_flag | (kokkos_is_known ? 0U : unsigned{KSTAT_FLAG_UNKNOWN_KOKKOS});
  facts.flags |= flags_of_tuning<P>;
  facts.kokkos_version = kokkos_version;
  facts.backend = kokkos_backend;
  if constexpr (has<Space, P>) facts.exec_space = unqualified(type_name<Space<P>>);
  if constexpr (has<PolicyTraits, P>) {
    facts.filled |= KSTAT_FILLED_POLICY;
    facts.policy = policy_kind<P>;
    facts.hint = hint_of(P::work_item_property::value);
    facts.max_threads = P::launch_bounds::maxTperB;
    facts.min_blocks = P::launch_bounds::minBperSM;
    if constexpr (!is_void_v<typename P::work_tag>) facts.work_tag = type_name<typename P::work_tag>;
    if constexpr (has<Tiles, P>) facts.rank = static_cast<uint8_t>(P::rank);
    if constexpr (has<OwnIndexType, P>) facts.index_size = sizeof(OwnIndexType<P>);
    if constexpr (has<Occupancy, P>) facts.flags |= KSTAT_FLAG_OCCUPANCY;
  }
  return facts;
}

template <class P>
inline constexpr Dispatch policy_facts = describe_policy<P>();

// Only these two backends launch the driver itself.
template <class P>
inline constexpr bool launches_driver =
    policy_facts<P>.exec_space.has_at(0, "Cuda") || policy_facts<P>.exec_space.has_at(0, "HIP");

template <class Mechanism>
constexpr uint8_t mechanism_code(Mechanism mechanism) {
  if (mechanism == Mechanism::LocalMemory) return KSTAT_MECHANISM_ARGUMENT;
  return mechanism == Mechanism::ConstantMemory ? KSTAT_MECHANISM_CONSTANT : KSTAT_MECHANISM_GLOBAL;
}

template <class Trait>
constexpr void describe_tuning(Dispatch& facts) {
  if (Trait::is_ruled) facts.flags |= KSTAT_FLAG_RULED;
  if (Trait::untuned_mechanism == facts.mechanism) return;
  facts.filled |= KSTAT_FILLED_TUNED;
  facts.untuned_mechanism = Trait::untuned_mechanism;
}

template <class D>
constexpr void describe_closure(Dispatch& facts) {
  if constexpr (!is_void_v<D>) {
    if constexpr (has<Complete, D>) {
      facts.filled |= KSTAT_FILLED_CLOSURE;
      facts.closure_size = sizeof(D);
      using Picked = KokkosMechanism<kokkos_backend, D>;
      if constexpr (has<Value, Picked>) {
        facts.filled |= KSTAT_FILLED_MECHANISM;
        facts.mechanism = mechanism_code(Picked::value);
        if constexpr (has<Untuned, typename Picked::Trait>) describe_tuning<typename Picked::Trait>(facts);
      }
    }
  }
}

// Where the user gave no reducer, Kokkos names a placeholder that has no value type.
template <int Pattern, uint32_t Flags, class P, class Passed, class Given>
constexpr Dispatch describe_dispatch() {
  using Reducer = conditional_t<has<ValueType, Given>, Given, void>;
  Dispatch facts = policy_facts<P>;
  facts.pattern = Pattern;
  facts.flags |= Flags;
  if constexpr (!is_void_v<Reducer>) facts.reducer_size = sizeof(Reducer);
  if constexpr (launches_driver<P>) {
    describe_closure<typename Driver<Pattern, policy_kind<P>, Flags, Passed, P, Reducer>::type>(facts);
  }
  return facts;
}

template <int Pattern, uint32_t Flags, class P, class Passed, class Reducer = void>
struct KokkosDispatch {
  static constexpr Dispatch facts = describe_dispatch<Pattern, Flags, P, Passed, Reducer>();
};

// With several reducers, Kokkos wraps the user's functor in a class of its own.
template <class F, class Reducer, class = void>
struct Unwrapped {
  using type = F;
};
template <template <class...> class Wrapper, class F, class... Rest, class Reducer>
struct Unwrapped<Wrapper<F, Rest...>, Reducer,
                 enable_if_t<is_same_v<typename Wrapper<F, Rest...>::reducer_type, Reducer>>> {
  using type = conditional_t<type_name<Wrapper<F, Rest...>>.has_at(0, "Kokkos::Impl::CombinedReductionFunctor"), F,
                             Wrapper<F, Rest...>>;
};

// Only a driver depends on the functor. Without one, a policy's kernels share one description, which compiles faster.
template <bool LaunchesDriver>
struct DriverArgument {
  template <class Passed>
  using Of = Passed;
};
template <>
struct DriverArgument<false> {
  template <class>
  using Of = void;
};
template <class P, class Passed>
using ForDriver = typename DriverArgument<launches_driver<P>>::template Of<Passed>;

template <class P, class F>
using ForSite = Site<F, KokkosDispatch<KSTAT_PATTERN_FOR, 0, P, ForDriver<P, F>>>;
template <class P, class F, uint32_t Flags>
using ScanSite = Site<F, KokkosDispatch<KSTAT_PATTERN_SCAN, Flags, P, ForDriver<P, F>>>;
template <class P, class F, class Passed, class Reducer>
using ReduceSite = Site<typename Unwrapped<F, Reducer>::type,
                        KokkosDispatch<KSTAT_PATTERN_REDUCE, 0, P, ForDriver<P, Passed>, Reducer>>;

}  // namespace kstat::detail

#endif
