add_library(kokkos INTERFACE)
target_compile_definitions(kokkos INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:KOKKOS_DEPENDENCE>")
target_compile_options(kokkos INTERFACE -arch=sm_90)
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh ${CMAKE_CURRENT_SOURCE_DIR}/kokkos_launch_compiler ${NVCC}")
