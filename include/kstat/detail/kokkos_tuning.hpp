// Applies a tuning header, by specialising the traits that Kokkos asks for a closure's mechanism. See docs/tuning.md.
#ifndef KSTAT_DETAIL_KOKKOS_TUNING_HPP
#define KSTAT_DETAIL_KOKKOS_TUNING_HPP

#ifndef KSTAT_DETAIL_SHOW_WARNINGS
#pragma GCC system_header
#endif

#include "kokkos_facts.hpp"
#include "tuning_table.hpp"

namespace kstat::detail {
template <class Policy>
inline constexpr uint32_t flags_of_tuning<Policy, void> = tuning_flag;
}

#ifdef KSTAT_DETAIL_CAN_TUNE
namespace kstat::detail::tuning {

// Has all that Kokkos's trait looks at, and is no template itself. So it gets Kokkos's own answers.
template <class ItsPolicy, size_t Size>
struct StandIn {
  struct type {
    using Policy = ItsPolicy;
    char bytes[Size];
  };
};

// The functor that a record names: the user's, without what Kokkos or the hook put around it.
template <class Functor, class = void>
struct Peeled {
  using type = Functor;
};
template <template <class...> class Wrapper, class Inner, class... Rest>
struct Peeled<Wrapper<Inner, Rest...>,
              enable_if_t<type_name<Wrapper<Inner, Rest...>>.has_at(0, "Kokkos::Impl::Combined") ||
                          is_same_v<Wrapper<Inner, Rest...>, Surrogate<Inner>>>> : Peeled<Inner> {};

template <class Type>
inline constexpr Text rule_name = names_a_lambda(type_name<Type>) ? any_lambda : own_name(type_name<Type>);
template <>
inline constexpr Text rule_name<void>{"", 0};

constexpr uint8_t pattern_of(Text closure) {
  if (closure.has_at(0, "Kokkos::Impl::ParallelFor")) return KSTAT_PATTERN_FOR;
  if (closure.has_at(0, "Kokkos::Impl::ParallelReduce")) return KSTAT_PATTERN_REDUCE;
  return closure.has_at(0, "Kokkos::Impl::ParallelScan") ? KSTAT_PATTERN_SCAN : 0;
}

static constexpr size_t first_that_fits(const KernelKey& kernel) {
  size_t first = 0;
  while (first != rule_count && !fits(rules[first].key, kernel)) ++first;
  return first;
}

static constexpr Request request_for(size_t rule, uint64_t closure_size) {
  Request request;
  request.only_safe_moves = is_guarded;
  request.has_threshold = threshold >= 0;
  request.is_below_threshold = static_cast<int64_t>(closure_size) < threshold;
  request.has_rule = rule != rule_count;
  request.wanted = rules[rule].mechanism;
  request.names_functor = !is_any(rules[rule].key.functor);
  return request;
}

// Sizes to ask Kokkos's trait about: one that any Kokkos passes as an argument, and one that only a wide limit admits.
inline constexpr size_t tiny_closure = 8;
inline constexpr size_t wide_closure = 8192;

template <template <class> class Deduce, class Closure, class Passed>
struct Tuned : Deduce<typename StandIn<typename Closure::Policy, sizeof(Closure)>::type> {
  using Policy = typename Closure::Policy;
  using Functor = typename Peeled<Passed>::type;
  template <size_t Size>
  using Own = Deduce<typename StandIn<Policy, Size>::type>;
  using Mechanism = remove_const_t<decltype(Own<sizeof(Closure)>::launch_mechanism)>;

  template <size_t Size, Mechanism Wanted>
  static constexpr bool is_valid = (Own<Size>::valid_launch_mechanism & Wanted) == Wanted;

  static constexpr uint8_t untuned_mechanism = mechanism_code(Own<sizeof(Closure)>::launch_mechanism);
  static constexpr uint8_t hint = policy_facts<Policy>.hint;
  static constexpr bool has_bounds = policy_facts<Policy>.max_threads != 0 || policy_facts<Policy>.min_blocks != 0;
  static constexpr bool has_block =
      policy_kind<Policy> == KSTAT_POLICY_MDRANGE || policy_kind<Policy> == KSTAT_POLICY_TEAM;
  static constexpr bool registers_limit_block =
      has_block && kokkos_backend == KSTAT_BACKEND_CUDA && policy_facts<Policy>.max_threads == 0;
  // Where arguments may be as large as constant memory, Kokkos ignores HintLightWeight.
  static constexpr Options options{untuned_mechanism,
                                   is_valid<sizeof(Closure), Mechanism::LocalMemory>,
                                   is_valid<sizeof(Closure), Mechanism::ConstantMemory>,
                                   !has_bounds || bounds_allow_global,
                                   hint == KSTAT_HINT_LIGHT
                                       ? !is_valid<wide_closure, Mechanism::LocalMemory>
                                       : Own<tiny_closure>::launch_mechanism != Mechanism::LocalMemory,
                                   untuned_mechanism == mechanism_argument || registers_limit_block};
  static constexpr KernelKey key{pattern_of(type_name<Closure>),
                                 policy_kind<Policy>,
                                 rule_name<remove_cv_t<Functor>>,
                                 rule_name<remove_cv_t<typename Policy::work_tag>>,
                                 {kokkos_backend, sizeof(Functor), sizeof(Closure)}};
  static constexpr size_t rule = first_that_fits(key);
  static constexpr bool is_ruled = (rule != rule_count || threshold >= 0) && key.pattern != 0 &&
                                   !Policy::is_graph_kernel::value && hint != KSTAT_HINT_FORCE_GLOBAL;
  static constexpr uint8_t chosen = is_ruled ? choose(request_for(rule, sizeof(Closure)), options) : untuned_mechanism;

  static constexpr Mechanism launch_mechanism = chosen == mechanism_argument   ? Mechanism::LocalMemory
                                                : chosen == mechanism_constant ? Mechanism::ConstantMemory
                                                                               : Mechanism::GlobalMemory;
};

}  // namespace kstat::detail::tuning

// Each closure is a template whose first argument is the functor. An MDRangePolicy's may have a flag after that.
#define KSTAT_DETAIL_SPECIALISE(Deduce)                                                                \
  template <template <class...> class Closure, class Functor, class... Rest>                           \
  struct Deduce<Closure<Functor, Rest...>>                                                             \
      : ::kstat::detail::tuning::Tuned<::Kokkos::Impl::Deduce, Closure<Functor, Rest...>, Functor> {}; \
  template <template <class, bool, class...> class Closure, class Functor, bool Flag, class... Rest>   \
  struct Deduce<Closure<Functor, Flag, Rest...>>                                                       \
      : ::kstat::detail::tuning::Tuned<::Kokkos::Impl::Deduce, Closure<Functor, Flag, Rest...>, Functor> {};

namespace Kokkos::Impl {
KSTAT_DETAIL_SPECIALISE(DeduceCudaLaunchMechanism)
KSTAT_DETAIL_SPECIALISE(DeduceHIPLaunchMechanism)
}  // namespace Kokkos::Impl
#endif

#endif
