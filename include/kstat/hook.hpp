/* The hook: force-include this header, and each Kokkos kernel gets a record. See docs/hook.md. */
#ifndef KSTAT_HOOK_HPP
#define KSTAT_HOOK_HPP

#if defined(__cplusplus) && !defined(KSTAT_DISABLE) && defined(__GNUC__) && defined(__ELF__) && defined(__has_include)
#if __cplusplus >= 201703L && __has_include(<KokkosCore_config.h>)

/* No warning flag of the user's should fail a build on the hook's account. kstat's own checks do want the warnings. */
#ifndef KSTAT_DETAIL_SHOW_WARNINGS
#pragma GCC system_header
#endif

/* A file with no Kokkos in it may be built with, say, -DN=100. These are the template parameters of one letter. */
#pragma push_macro("A")
#undef A
#pragma push_macro("D")
#undef D
#pragma push_macro("F")
#undef F
#pragma push_macro("I")
#undef I
#pragma push_macro("M")
#undef M
#pragma push_macro("N")
#undef N
#pragma push_macro("P")
#undef P
#pragma push_macro("R")
#undef R
#pragma push_macro("T")
#undef T

#include "detail/dual_view_state.hpp"
#include "detail/kokkos_dispatch.hpp"
#include "detail/kokkos_mirror.hpp"

#pragma pop_macro("A")
#pragma pop_macro("D")
#pragma pop_macro("F")
#pragma pop_macro("I")
#pragma pop_macro("M")
#pragma pop_macro("N")
#pragma pop_macro("P")
#pragma pop_macro("R")
#pragma pop_macro("T")

#endif
#endif

#endif

/* Outside the guard, for the reason that this header gives. */
#if defined(KSTAT_DETAIL_WATCHES_TRANSFERS) && !defined(KOKKOS_DUALVIEW_HPP) && !defined(modify) && !defined(sync)
#include "detail/kokkos_dual_view.hpp"
#endif

/* Outside the guard, so that `kstat flags --tuning` also works after flags that have added the hook already. */
#if defined(KSTAT_TUNING) && defined(KSTAT_DETAIL_KOKKOS_DISPATCH_HPP)
#include "detail/kokkos_tuning.hpp"
#endif
