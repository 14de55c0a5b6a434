/* The hook: force-include this header, and each Kokkos kernel gets a record. See docs/hook.md. */
#ifndef KSTAT_HOOK_HPP
#define KSTAT_HOOK_HPP

#if defined(__cplusplus) && !defined(KSTAT_DISABLE) && defined(__GNUC__) && defined(__ELF__) && defined(__has_include)
#if __cplusplus >= 201703L && __has_include(<KokkosCore_config.h>)

/* No warning flag of the user's should fail a build on the hook's account. kstat's own checks do want the warnings. */
#ifndef KSTAT_DETAIL_SHOW_WARNINGS
#pragma GCC system_header
#endif

#include "detail/kokkos_dispatch.hpp"

#endif
#endif

#endif
