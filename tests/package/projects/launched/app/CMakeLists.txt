add_library(without_kokkos OBJECT ../../hooked.cxx)
add_library(with_kokkos OBJECT ../../hooked.cxx)
target_link_libraries(with_kokkos PRIVATE kokkos)
