// All that depends on the Kokkos version. kokkos_config.hpp includes this while KOKKOS_VERSION is defined.
//
// Declaring one of Kokkos's templates wrongly would break the user's build, so a version gets only the declarations
// that hold for it, and an unknown version gets none. A development version, x.y.99, may have the code of the release
// before it or after it.
#ifndef KSTAT_DETAIL_KOKKOS_VERSIONS_HPP
#define KSTAT_DETAIL_KOKKOS_VERSIONS_HPP

#include "describe.hpp"

#ifndef KOKKOS_VERSION
#error "include <kstat/hook.hpp> instead of this header"
#endif

#if KOKKOS_VERSION >= 30400 && KOKKOS_VERSION < 50299
#if KOKKOS_VERSION < 40099
namespace Kokkos {
struct InvalidType;
}
#endif
namespace Kokkos::Impl {
template <class, class, class>
class ParallelFor;
template <class, class, class>
class ParallelScan;
template <class, class, class, class>
class ParallelScanWithTotal;
template <class>
struct DeduceCudaLaunchMechanism;
template <class>
struct DeduceHIPLaunchMechanism;
#if KOKKOS_VERSION >= 40100
template <class, class, class>
class ParallelReduce;
template <class, class, class>
class CombinedFunctorReducer;
#elif KOKKOS_VERSION < 40099
template <class, class, class, class>
class ParallelReduce;
#endif
#if KOKKOS_VERSION >= 40100 && KOKKOS_VERSION < 40499
struct FunctorPatternInterface;
template <class, class, class, class>
struct FunctorAnalysis;
#endif
#if KOKKOS_VERSION >= 50200
template <class, bool, class...>
class ParallelForMDRange;
#endif
}  // namespace Kokkos::Impl
#endif

// A GPU build makes its transfers, and Kokkos reports them. Only GCC's and Clang's preprocessors are known to do what
// kokkos_dual_view.hpp asks, and no macro reaches into a module.
#if KOKKOS_VERSION >= 30400 && KOKKOS_VERSION < 50299 && !defined(KOKKOS_ENABLE_CUDA) &&                   \
    !defined(KOKKOS_ENABLE_HIP) && !defined(KOKKOS_ENABLE_SYCL) && !defined(KOKKOS_ENABLE_OPENMPTARGET) && \
    !defined(KOKKOS_ENABLE_OPENACC) && !defined(KOKKOS_ENABLE_NEXTSILICON) &&                              \
    !defined(KOKKOS_ENABLE_EXPERIMENTAL_CXX20_MODULES) && !defined(__CUDACC__) && !defined(__HIP__) &&     \
    !defined(__EDG__)
#define KSTAT_DETAIL_WATCHES_TRANSFERS
#if KOKKOS_VERSION < 30699
#define KSTAT_DETAIL_MIRRORS_DIRECTLY
#endif
namespace Kokkos {
template <class, class...>
class View;
template <class, class...>
class DynRankView;
namespace Experimental {
template <class, class...>
class OffsetView;
template <class, class...>
class DynamicView;
}  // namespace Experimental
}  // namespace Kokkos
#endif

namespace kstat::detail {

inline constexpr bool kokkos_is_known = KOKKOS_VERSION >= 30400 && KOKKOS_VERSION < 50299;
inline constexpr bool kokkos_is_too_old = KOKKOS_VERSION < 30400;
// Between two releases the dispatch may have either one's form, so it is probed like that of an unknown version.
inline constexpr bool dispatch_is_known = kokkos_is_known && KOKKOS_VERSION != 40499;

#if KOKKOS_VERSION >= 40000 && KOKKOS_VERSION < 50299 && (defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP))
#define KSTAT_DETAIL_CAN_TUNE
inline constexpr uint32_t tuning_flag = KSTAT_FLAG_TUNING;
#else
inline constexpr uint32_t tuning_flag = KSTAT_FLAG_TUNING_IDLE;
#endif
// Before 5.2, a launch through CUDA's global memory does not compile if its policy has launch bounds.
inline constexpr bool bounds_allow_global = kokkos_backend != KSTAT_BACKEND_CUDA || KOKKOS_VERSION >= 50200;

// Kokkos got its second layout of Views, and the option to keep the first, between 4.6 and 4.7. So a 4.6.99 without
// that option may have either, and so may a version that the hook does not know.
#if defined(KOKKOS_ENABLE_IMPL_VIEW_LEGACY) || KOKKOS_VERSION < 40699
inline constexpr uint32_t view_layout_flag = KSTAT_FLAG_LEGACY_VIEWS;
#elif KOKKOS_VERSION >= 40700 && KOKKOS_VERSION < 50299
inline constexpr uint32_t view_layout_flag = KSTAT_FLAG_MDSPAN_VIEWS;
#else
inline constexpr uint32_t view_layout_flag = 0;
#endif

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK) || defined(__CUDACC_DEBUG__) || \
    (defined(__clang__) && (defined(__HIP__) || defined(__CUDA__)) && !defined(__OPTIMIZE__))
inline constexpr uint32_t debug_flag = KSTAT_FLAG_DEBUG;
#else
inline constexpr uint32_t debug_flag = 0;
#endif

// Until 4.4 every dispatch passes a mutable copy of the policy. From 4.5 only a scan with a total does.
#if KOKKOS_VERSION < 40499
template <class Policy>
using PolicyArgument = Policy&;
inline constexpr uint32_t mutable_scan_flags = KSTAT_FLAG_SCAN_EITHER;
#else
template <class Policy>
using PolicyArgument = const Policy&;
inline constexpr uint32_t mutable_scan_flags = KSTAT_FLAG_SCAN_TOTAL;
#endif

// Stands in for a functor where its closure's type depends on a result type that the hook is not told. Closures hold
// results by pointer, so any result type gives the same size.
template <class F>
struct alignas(F) Surrogate {
  using value_type = int;
  char bytes[sizeof(F)];
};

// Driver<…>::type is the class that Kokkos launches on a GPU, or one of its size; void where that is not known.
// `Passed` is the functor as the dispatch passes it, and `Reducer` is void unless the user gave one.
template <int Pattern, int PolicyKind, uint32_t Flags, class Passed, class Policy, class Reducer>
struct Driver {
  using type = void;
};

// The mechanism that Kokkos picks for a driver, as an enumerator of Kokkos's.
template <int Backend, class D, class = void>
struct KokkosMechanism {};

#if KOKKOS_VERSION >= 30400 && KOKKOS_VERSION < 50299
template <int Kind, class F, class P>
struct Driver<KSTAT_PATTERN_FOR, Kind, 0, F, P, void> {
  using type = Kokkos::Impl::ParallelFor<F, P, typename P::execution_space>;
};

// By 5.2 an MDRangePolicy launches a leaner class: one of two of the same size, picked at run time.
#if KOKKOS_VERSION >= 50099
template <class F, class P>
struct Driver<KSTAT_PATTERN_FOR, KSTAT_POLICY_MDRANGE, 0, F, P, void> {
#if KOKKOS_VERSION >= 50200
  using type = Kokkos::Impl::ParallelForMDRange<F, false, P>;
#else
  using type = void;
#endif
};
#endif

template <int Kind, class F, class P>
struct Driver<KSTAT_PATTERN_SCAN, Kind, 0, F, P, void> {
  using type = Kokkos::Impl::ParallelScan<F, P, typename P::execution_space>;
};

template <int Kind, class F, class P>
struct Driver<KSTAT_PATTERN_SCAN, Kind, KSTAT_FLAG_SCAN_TOTAL, F, P, void> {
  using type = Kokkos::Impl::ParallelScanWithTotal<Surrogate<F>, P, int, typename P::execution_space>;
};

#if KOKKOS_VERSION >= 40500
template <int Kind, class Combined, class P, class Reducer>
struct Driver<KSTAT_PATTERN_REDUCE, Kind, 0, Combined, P, Reducer> {
  using type = Kokkos::Impl::ParallelReduce<Combined, P, typename P::execution_space>;
};
#elif KOKKOS_VERSION >= 40100 && KOKKOS_VERSION < 40499
// These versions combine the functor with its reducer only after the tool is called.
template <int Kind, class F, class P, class Reducer>
struct Driver<KSTAT_PATTERN_REDUCE, Kind, 0, F, P, Reducer> {
  using Reducing = conditional_t<is_void_v<Reducer>, Surrogate<F>, Reducer>;
  using Patterns = conditional_t<true, Kokkos::Impl::FunctorPatternInterface, F>;
  using Analysis = Kokkos::Impl::FunctorAnalysis<typename Patterns::REDUCE, P, Reducing, typename Reducing::value_type>;
  using Combined = Kokkos::Impl::CombinedFunctorReducer<Surrogate<F>, typename Analysis::Reducer, void>;
  using type = Kokkos::Impl::ParallelReduce<Combined, P, typename P::execution_space>;
};
#elif KOKKOS_VERSION < 40099
template <int Kind, class F, class P, class Reducer>
struct Driver<KSTAT_PATTERN_REDUCE, Kind, 0, F, P, Reducer> {
  using Given = conditional_t<is_void_v<Reducer>, Kokkos::InvalidType, Reducer>;
  using type = Kokkos::Impl::ParallelReduce<F, P, Given, typename P::execution_space>;
};
#endif

template <class D>
struct KokkosMechanism<KSTAT_BACKEND_CUDA, D,
                       void_t<decltype(Kokkos::Impl::DeduceCudaLaunchMechanism<D>::launch_mechanism)>> {
  using Trait = Kokkos::Impl::DeduceCudaLaunchMechanism<D>;
  static constexpr auto value = Trait::launch_mechanism;
};

// Before 4.0 this trait is missing, or in another namespace.
template <class D>
struct KokkosMechanism<KSTAT_BACKEND_HIP, D,
                       void_t<decltype(Kokkos::Impl::DeduceHIPLaunchMechanism<D>::launch_mechanism)>> {
  using Trait = Kokkos::Impl::DeduceHIPLaunchMechanism<D>;
  static constexpr auto value = Trait::launch_mechanism;
};

#elif !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
// If the hook stands down there is no record to tell of it, so this note does. Each file has its own, since
// --gc-sections drops a note that is in a section group.
struct VersionNote {
  uint32_t owner_size, content_size, type;
  char owner[8];
  uint32_t version;
};
KSTAT_DETAIL_NOTE static constexpr VersionNote version_note{sizeof("kstat"), sizeof(uint32_t),
                                                            KSTAT_NOTE_UNKNOWN_KOKKOS, "kstat", KOKKOS_VERSION};
#endif

}  // namespace kstat::detail

#endif
