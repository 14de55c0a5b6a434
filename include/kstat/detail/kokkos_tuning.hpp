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

// What Kokkos allows for one closure. The codes are those of record.h.
struct Options {
  uint8_t own;
  bool argument, constant, global;
  bool follows_hint;
  bool registers_limit_block;

  constexpr bool allow(uint8_t mechanism) const {
    return mechanism == mechanism_argument ? argument : mechanism == mechanism_constant ? constant : global;
  }
};

static constexpr size_t first_that_fits(const KernelKey& kernel) {
  size_t first = 0;
  while (first != rule_count && !fits(rules[first].key, kernel)) ++first;
  return first;
}

static constexpr uint8_t choose(size_t first, const KernelKey& kernel, const Options& options) {
  // Such a kernel may write to itself, or outgrow its block. So it moves only by a rule that names it.
  const bool is_kept = is_guarded && (options.own == mechanism_argument || options.registers_limit_block);
  if (first != rule_count) {
    const uint8_t wanted = rules[first].mechanism;
    const bool needs_name = is_kept || (is_guarded && wanted == mechanism_constant);  // A store there is a trap.
    if (wanted == mechanism_kokkos || (needs_name && is_any(rules[first].key.functor))) return options.own;
    if (options.allow(wanted)) return wanted;
  }
  if (threshold < 0 || options.follows_hint || is_kept) return options.own;
  if (static_cast<int64_t>(kernel.size.closure) < threshold && options.argument) return mechanism_argument;
  if (options.constant) return mechanism_constant;
  return options.global ? mechanism_global : options.own;
}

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
  // Where arguments may be as large as constant memory, Kokkos ignores HintLightWeight.
  static constexpr Options options{
      untuned_mechanism,
      is_valid<sizeof(Closure), Mechanism::LocalMemory>,
      is_valid<sizeof(Closure), Mechanism::ConstantMemory>,
      !has_bounds || bounds_allow_global,
      hint == KSTAT_HINT_LIGHT ? !is_valid<8192, Mechanism::LocalMemory>
                               : Own<8>::launch_mechanism != Mechanism::LocalMemory,
      kokkos_backend == KSTAT_BACKEND_CUDA&& policy_facts<Policy>.max_threads == 0 &&
          (policy_kind<Policy> == KSTAT_POLICY_MDRANGE || policy_kind<Policy> == KSTAT_POLICY_TEAM)};
  static constexpr KernelKey key{pattern_of(type_name<Closure>),
                                 policy_kind<Policy>,
                                 rule_name<remove_cv_t<Functor>>,
                                 rule_name<remove_cv_t<typename Policy::work_tag>>,
                                 {kokkos_backend, sizeof(Functor), sizeof(Closure)}};
  static constexpr size_t rule = first_that_fits(key);
  static constexpr bool is_ruled = (rule != rule_count || threshold >= 0) && key.pattern != 0 &&
                                   !Policy::is_graph_kernel::value && hint != KSTAT_HINT_FORCE_GLOBAL;
  static constexpr uint8_t chosen = is_ruled ? choose(rule, key, options) : untuned_mechanism;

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
