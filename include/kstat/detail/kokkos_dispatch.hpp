// The overloads that Kokkos's dispatch picks instead of its own. Each calls Kokkos's function with the template
// arguments that the dispatch would have deduced, and then hands the record to the tool.
//
// Where only `const` makes an overload the better match, Clang needs its template parameters to be the same as
// Kokkos's. So each condition is a defaulted function parameter.
#ifndef KSTAT_DETAIL_KOKKOS_DISPATCH_HPP
#define KSTAT_DETAIL_KOKKOS_DISPATCH_HPP

#include "kokkos_facts.hpp"
#include "kokkos_probe.hpp"
#include "mark.hpp"

// Each hooked file has its own, so a binary's symbols tell which files had the hook, even those with no kernel. It is
// a note because --gc-sections keeps those.
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__SYCL_DEVICE_ONLY__)
namespace kstat::detail {
struct EmptyNote {
  uint32_t owner_size, content_size, type;
  char owner[8];
};
KSTAT_DETAIL_NOTE static constexpr EmptyNote kstat_hooked_file{sizeof("kstat"), 0, KSTAT_NOTE_HOOKED_FILE, "kstat"};
}  // namespace kstat::detail
#endif

namespace Kokkos::Tools::Impl {

template <class P, class F>
__attribute__((always_inline)) inline auto begin_parallel_for(
    ::kstat::detail::PolicyArgument<P> policy, const F& functor, const ::kstat::detail::String& label, kstat_u64& id,
    ::kstat::detail::IfHooked<::kstat::detail::ForCall, ::kstat::detail::PolicyArgument<P>, F> = 0) {
  if constexpr (::kstat::detail::is_probe<F>) {
    return functor;
  } else {
    using Site = ::kstat::detail::ForSite<P, F>;
    KSTAT_DETAIL_RETURN_MARKED(Site::stored.record, policy, functor, id,
                               begin_parallel_for<P, const F>(policy, functor, KstatLabel{label}, id));
  }
}

template <class P, class F>
__attribute__((always_inline)) inline auto begin_parallel_scan(
    const P& policy, const F& functor, const ::kstat::detail::String& label, kstat_u64& id,
    ::kstat::detail::IfHooked<::kstat::detail::ScanCall, const P&, F> = 0) {
  if constexpr (::kstat::detail::is_probe<F>) {
    return functor;
  } else {
    using Site = ::kstat::detail::ScanSite<P, F, 0>;
    KSTAT_DETAIL_RETURN_MARKED(Site::stored.record, policy, functor, id,
                               begin_parallel_scan<P, const F>(policy, functor, KstatLabel{label}, id));
  }
}

// A scan whose policy is mutable.
template <class P, class F>
__attribute__((always_inline)) inline auto begin_parallel_scan(
    P& policy, const F& functor, const ::kstat::detail::String& label, kstat_u64& id,
    ::kstat::detail::IfHooked<::kstat::detail::ScanCall, P&,
                              ::kstat::detail::conditional_t<::kstat::detail::is_const_v<P>, const F, F>> = 0) {
  if constexpr (::kstat::detail::is_probe<F>) {
    return functor;
  } else {
    using Site = ::kstat::detail::ScanSite<P, F, ::kstat::detail::mutable_scan_flags>;
    KSTAT_DETAIL_RETURN_MARKED(Site::stored.record, policy, functor, id,
                               begin_parallel_scan<P, const F>(policy, functor, KstatLabel{label}, id));
  }
}

// A reduction that passes the functor alone.
template <class R, class P, class F>
__attribute__((always_inline)) inline auto begin_parallel_reduce(
    ::kstat::detail::PolicyArgument<P> policy, const F& functor, const ::kstat::detail::String& label, kstat_u64& id,
    ::kstat::detail::IfHooked<::kstat::detail::ReduceCall<R>, ::kstat::detail::PolicyArgument<P>, F> = 0) {
  if constexpr (::kstat::detail::is_probe<F>) {
    return functor;
  } else {
    using Site = ::kstat::detail::ReduceSite<P, F, F, R>;
    KSTAT_DETAIL_RETURN_MARKED(Site::stored.record, policy, functor, id,
                               begin_parallel_reduce<R, P, const F>(policy, functor, KstatLabel{label}, id));
  }
}

// A reduction that passes Kokkos's pair of functor and reducer. A user's functor is always const, so it never binds.
// The pair begins with the functor.
template <class R, class P, template <class...> class Pair, class F, class... Rest>
__attribute__((always_inline)) inline auto begin_parallel_reduce(
    const P& policy, Pair<F, Rest...>& pair, const ::kstat::detail::String& label, kstat_u64& id,
    ::kstat::detail::IfPairHooked<R, P, Pair<F, Rest...>, F> = 0) {
  if constexpr (::kstat::detail::is_probe<Pair<F, Rest...>>) {
    return pair;
  } else {
    using Site = ::kstat::detail::ReduceSite<P, F, Pair<F, Rest...>, R>;
    KSTAT_DETAIL_RETURN_MARKED(Site::stored.record, policy, pair, id,
                               begin_parallel_reduce<R, P, Pair<F, Rest...>>(policy, pair, KstatLabel{label}, id));
  }
}

}  // namespace Kokkos::Tools::Impl

#endif
