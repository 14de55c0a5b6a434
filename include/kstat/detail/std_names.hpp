// Declares std::string and std::tuple_size, which the hook has to name. traits.hpp says why it includes no header.
//
// An overload beats Kokkos's only if it names std::string as Kokkos's does: a deduced label makes the call ambiguous.
#ifndef KSTAT_DETAIL_STD_NAMES_HPP
#define KSTAT_DETAIL_STD_NAMES_HPP

// libc++ keeps its ABI's name in this file, which holds only how that library was built.
#if __has_include(<__config_site>)
#include <__config_site>
#ifdef _LIBCPP_ABI_NAMESPACE
#define KSTAT_DETAIL_LIBCPP_ABI _LIBCPP_ABI_NAMESPACE
#elif !defined(_LIBCPP_ABI_VERSION) && !defined(_LIBCPP_ABI_UNSTABLE)
#define KSTAT_DETAIL_LIBCPP_ABI __1
#endif
#endif

// The declarations must agree with the library's, so they are made only where its ABI is certain. libstdc++ defaults to
// its old strings only on systems as old as RHEL 7, which lack these headers of glibc 2.25 and of musl.
#if defined(__GLIBCXX__) || defined(_LIBCPP_VERSION)
// The library has been included already, as it always has under nvcc.
#elif defined(KSTAT_DETAIL_LIBCPP_ABI)
#define KSTAT_DETAIL_STD_BEGIN inline namespace KSTAT_DETAIL_LIBCPP_ABI {
#define KSTAT_DETAIL_STD_END }
#define KSTAT_DETAIL_STRING_BEGIN
#define KSTAT_DETAIL_STRING_END
#elif __has_include(<bits/c++config.h>) && !__has_include(<__config>) && \
    (defined(_GLIBCXX_USE_CXX11_ABI) || __has_include(<bits/types/FILE.h>) || __has_include(<bits/alltypes.h>))
#define KSTAT_DETAIL_STD_BEGIN
#define KSTAT_DETAIL_STD_END
#if !defined(_GLIBCXX_USE_CXX11_ABI) || _GLIBCXX_USE_CXX11_ABI
#define KSTAT_DETAIL_STRING_BEGIN inline namespace __cxx11 __attribute__((__abi_tag__("cxx11"))) {
#define KSTAT_DETAIL_STRING_END }
#else
#define KSTAT_DETAIL_STRING_BEGIN
#define KSTAT_DETAIL_STRING_END
#endif
#endif

#ifdef KSTAT_DETAIL_STD_BEGIN
// NOLINTBEGIN(bugprone-std-namespace-modification, readability-identifier-naming)
// clang-format off
#pragma GCC visibility push(default)
namespace std {
KSTAT_DETAIL_STD_BEGIN
template <class> struct char_traits;
template <class> class allocator;
template <class> struct tuple_size;
KSTAT_DETAIL_STRING_BEGIN
template <class, class, class> class basic_string;
KSTAT_DETAIL_STRING_END
KSTAT_DETAIL_STD_END
}  // namespace std
#pragma GCC visibility pop
// clang-format on
// NOLINTEND(bugprone-std-namespace-modification, readability-identifier-naming)
#else
#include <iosfwd>
#include <utility>
#endif

namespace kstat::detail {
using String = std::basic_string<char, std::char_traits<char>, std::allocator<char>>;
}

#endif
