// Reads Kokkos's configuration before Kokkos is included. Gives kokkos_version, kokkos_backend, and all that
// kokkos_versions.hpp derives from them.
//
// Kokkos_Macros.hpp would reject a host compiler in a CUDA build, so this includes the generated file alone. It then
// puts back the macros that programs test, since a file that never includes Kokkos must not see them.
#ifndef KSTAT_DETAIL_KOKKOS_CONFIG_HPP
#define KSTAT_DETAIL_KOKKOS_CONFIG_HPP

#include "bare_record.hpp"
#include "traits.hpp"

#pragma push_macro("KOKKOS_MACROS_HPP")
#pragma push_macro("KOKKOS_CORE_CONFIG_H")
#pragma push_macro("KOKKOS_VERSION")
#pragma push_macro("KOKKOS_VERSION_MAJOR")
#pragma push_macro("KOKKOS_VERSION_MINOR")
#pragma push_macro("KOKKOS_VERSION_PATCH")
#pragma push_macro("KOKKOS_ENABLE_SERIAL")
#pragma push_macro("KOKKOS_ENABLE_OPENMP")
#pragma push_macro("KOKKOS_ENABLE_THREADS")
#pragma push_macro("KOKKOS_ENABLE_HPX")
#pragma push_macro("KOKKOS_ENABLE_CUDA")
#pragma push_macro("KOKKOS_ENABLE_HIP")
#pragma push_macro("KOKKOS_ENABLE_SYCL")
#pragma push_macro("KOKKOS_ENABLE_OPENMPTARGET")
#pragma push_macro("KOKKOS_ENABLE_OPENACC")
#pragma push_macro("KOKKOS_ENABLE_DEBUG")

#ifndef KOKKOS_CORE_CONFIG_H
#undef KOKKOS_MACROS_HPP
#define KOKKOS_MACROS_HPP
#include <KokkosCore_config.h>
#endif
#ifndef KOKKOS_VERSION
#define KOKKOS_VERSION 0
#endif

namespace kstat::detail {

inline constexpr uint32_t kokkos_version = KOKKOS_VERSION;

#if defined(KOKKOS_ENABLE_CUDA)
inline constexpr uint8_t kokkos_backend = KSTAT_BACKEND_CUDA;
#elif defined(KOKKOS_ENABLE_HIP)
inline constexpr uint8_t kokkos_backend = KSTAT_BACKEND_HIP;
#elif defined(KOKKOS_ENABLE_SYCL)
inline constexpr uint8_t kokkos_backend = KSTAT_BACKEND_SYCL;
#else
inline constexpr uint8_t kokkos_backend = KSTAT_BACKEND_HOST;
#endif

// Builds that lack what Kokkos's usual rules for their backend rely on.
#if defined(KOKKOS_ENABLE_CUDA) && (!defined(__NVCC__) || defined(KOKKOS_ARCH_MAXWELL) || defined(KOKKOS_ARCH_PASCAL))
inline constexpr uint32_t kokkos_build_flags = KSTAT_FLAG_GENERIC;
#elif defined(KOKKOS_ENABLE_SYCL) && !defined(KOKKOS_ARCH_INTEL_GPU)
inline constexpr uint32_t kokkos_build_flags = KSTAT_FLAG_GENERIC;
#else
inline constexpr uint32_t kokkos_build_flags = 0;
#endif

}  // namespace kstat::detail

#include "kokkos_versions.hpp"

#pragma pop_macro("KOKKOS_MACROS_HPP")
#pragma pop_macro("KOKKOS_CORE_CONFIG_H")
#pragma pop_macro("KOKKOS_VERSION")
#pragma pop_macro("KOKKOS_VERSION_MAJOR")
#pragma pop_macro("KOKKOS_VERSION_MINOR")
#pragma pop_macro("KOKKOS_VERSION_PATCH")
#pragma pop_macro("KOKKOS_ENABLE_SERIAL")
#pragma pop_macro("KOKKOS_ENABLE_OPENMP")
#pragma pop_macro("KOKKOS_ENABLE_THREADS")
#pragma pop_macro("KOKKOS_ENABLE_HPX")
#pragma pop_macro("KOKKOS_ENABLE_CUDA")
#pragma pop_macro("KOKKOS_ENABLE_HIP")
#pragma pop_macro("KOKKOS_ENABLE_SYCL")
#pragma pop_macro("KOKKOS_ENABLE_OPENMPTARGET")
#pragma pop_macro("KOKKOS_ENABLE_OPENACC")
#pragma pop_macro("KOKKOS_ENABLE_DEBUG")

#endif
