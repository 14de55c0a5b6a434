# Finds a Kokkos for the tests and examples, and gives Kokkos::kokkos and, if there is one, Kokkos::kokkoskernels.
#
# The KokkosConfig.cmake of Debian 12's Trilinos names a folder that does not exist, so that copy is found by its
# files. Setting Kokkos_ROOT or Kokkos_DIR asks for the usual package instead.
include(FindPackageHandleStandardArgs)

if(NOT Kokkos_ROOT AND NOT Kokkos_DIR AND NOT DEFINED ENV{Kokkos_ROOT})
  find_path(KSTAT_TRILINOS_INCLUDE_DIR Kokkos_Core.hpp PATH_SUFFIXES trilinos)
  find_library(KSTAT_TRILINOS_KOKKOS trilinos_kokkoscore)
  find_library(KSTAT_TRILINOS_KERNELS trilinos_kokkoskernels)
endif()

if(KSTAT_TRILINOS_INCLUDE_DIR AND KSTAT_TRILINOS_KOKKOS)
  add_library(Kokkos::kokkos INTERFACE IMPORTED)
  target_include_directories(Kokkos::kokkos INTERFACE "${KSTAT_TRILINOS_INCLUDE_DIR}")
  target_link_libraries(Kokkos::kokkos INTERFACE "${KSTAT_TRILINOS_KOKKOS}" ${CMAKE_DL_LIBS})
  target_compile_features(Kokkos::kokkos INTERFACE cxx_std_17)
  if(KSTAT_TRILINOS_KERNELS)
    add_library(Kokkos::kokkoskernels INTERFACE IMPORTED)
    target_link_libraries(Kokkos::kokkoskernels INTERFACE "${KSTAT_TRILINOS_KERNELS}" Kokkos::kokkos)
  endif()
  set(AnyKokkos_PLACE "${KSTAT_TRILINOS_INCLUDE_DIR}")
else()
  find_package(Kokkos CONFIG QUIET)
  if(TARGET Kokkos::kokkos)
    set(AnyKokkos_PLACE "${Kokkos_DIR}")
  endif()
endif()

find_package_handle_standard_args(AnyKokkos REQUIRED_VARS AnyKokkos_PLACE)
