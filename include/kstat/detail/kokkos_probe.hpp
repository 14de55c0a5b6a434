// Decides whether an overload of the hook may take a call. On an unknown Kokkos it may only if two trial calls show
// that it beats Kokkos's function without ambiguity, and that it can then call that function.
#ifndef KSTAT_DETAIL_KOKKOS_PROBE_HPP
#define KSTAT_DETAIL_KOKKOS_PROBE_HPP

#include "kokkos_config.hpp"
#include "std_names.hpp"

namespace Kokkos::Tools::Impl {

// Kokkos's functions are declared after the hook. An argument from their namespace lets ADL find them.
struct KstatLabel {
  const ::kstat::detail::String& text;
  __attribute__((always_inline)) operator const ::kstat::detail::String&() const { return text; }
};

// The functor of a trial call, and the result of one that reaches the hook.
template <class...>
struct KstatProbe {
  using functor_type = int;
};

}  // namespace Kokkos::Tools::Impl

namespace kstat::detail {

using Kokkos::Tools::Impl::KstatLabel;
using Kokkos::Tools::Impl::KstatProbe;

template <class>
inline constexpr bool is_probe = false;
template <class... T>
inline constexpr bool is_probe<KstatProbe<T...>> = true;

// Before C++20, ADL finds a call with template arguments only if some template of that name is visible.
template <class>
void begin_parallel_for() = delete;
template <class>
void begin_parallel_scan() = delete;
template <class>
void begin_parallel_reduce() = delete;

// `dispatched` has the type of the call that Kokkos makes, and `forwarded` of the one that the hook makes.
struct ForCall {
  template <class... A>
  static auto dispatched(A&... arguments) -> decltype(begin_parallel_for(arguments...));
  template <class P, class F, class... A>
  static auto forwarded(A&... arguments) -> decltype(begin_parallel_for<P, F>(arguments...));
};
struct ScanCall {
  template <class... A>
  static auto dispatched(A&... arguments) -> decltype(begin_parallel_scan(arguments...));
  template <class P, class F, class... A>
  static auto forwarded(A&... arguments) -> decltype(begin_parallel_scan<P, F>(arguments...));
};
template <class R>
struct ReduceCall {
  template <class... A>
  static auto dispatched(A&... arguments) -> decltype(begin_parallel_reduce<R>(arguments...));
  template <class P, class F, class... A>
  static auto forwarded(A&... arguments) -> decltype(begin_parallel_reduce<R, P, F>(arguments...));
};

template <class T>
T& lvalue();

template <class Call, class Policy, class Passed>
using Dispatched = decltype(Call::dispatched(
    lvalue<Policy>(), lvalue<conditional_t<is_const_v<Passed>, const KstatProbe<>, KstatProbe<int>>>(),
    lvalue<const String>(), lvalue<uint64_t>()));
template <class Call, class Policy, class Passed>
using Forwarded = decltype(Call::template forwarded<remove_const_t<Policy>, Passed>(
    lvalue<Policy>(), lvalue<Passed>(), lvalue<KstatLabel>(), lvalue<uint64_t>()));

template <class Call, class Policy, class Passed, class = void>
inline constexpr bool passes_trial = false;
template <class Call, class Policy, class Passed>
inline constexpr bool
    passes_trial<Call, Policy, Passed, void_t<Dispatched<Call, Policy, Passed>, Forwarded<Call, Policy, Passed>>> =
        is_probe<Dispatched<Call, Policy, Passed>>;

// A deduced F is never const, so a forwarded call, which names `const F`, can reach only Kokkos's function.
template <class Call, class PolicyReference, class F, class Passed>
constexpr bool may_hook() {
  if constexpr (is_const_v<F> || kokkos_is_too_old) {
    return false;
  } else if constexpr (is_probe<F>) {
    return true;
  } else {
    return passes_trial<Call, remove_reference_t<PolicyReference>, Passed>;
  }
}

template <class F>
struct IfMutable {
  using type = int;
};
template <class F>
struct IfMutable<const F> {};

// A known dispatch needs no trial, and is spared the instantiation of a function for each kernel.
template <bool DispatchIsKnown>
struct Gate {
  template <class Call, class PolicyReference, class F, class Passed>
  using If = typename IfMutable<F>::type;
};
template <>
struct Gate<false> {
  template <class Call, class PolicyReference, class F, class Passed>
  using If = enable_if_t<may_hook<Call, PolicyReference, F, Passed>(), int>;
};

template <class Call, class PolicyReference, class F, class Passed = const F>
using IfHooked = Gate<dispatch_is_known>::If<Call, PolicyReference, F, Passed>;

template <class R, class P, class Pair, class F>
using IfPairHooked =
    enable_if_t<is_same_v<typename Pair::functor_type, F>, IfHooked<ReduceCall<R>, const P&, Pair, Pair>>;

}  // namespace kstat::detail

#endif
