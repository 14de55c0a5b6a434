add_library(kstat_test_main OBJECT main.cpp)
kstat_configure(kstat_test_main)
target_compile_options(kstat_test_main PRIVATE -O0)
target_link_libraries(kstat_test_main PUBLIC doctest::doctest)
target_compile_definitions(kstat_test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
target_compile_options(kstat_test_main INTERFACE "SHELL:-include harness/printing.hpp")

kstat_add_part(harness EXCEPT main.cpp)
target_compile_options(kstat_harness PRIVATE -O0)
target_link_libraries(kstat_harness PUBLIC kstat_store)

# The flags of the Kokkos that CMake found, for the tests that run a compiler.
set(includes "$<TARGET_PROPERTY:Kokkos::kokkos,INTERFACE_INCLUDE_DIRECTORIES>")
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
  "KSTAT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";KSTAT_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
target_compile_definitions(kstat_harness PRIVATE
  KSTAT_KOKKOS_FLAGS="-std=c++17 -isystem $<JOIN:${includes}, -isystem >"
  KSTAT_KOKKOS_LIBRARIES="$<$<BOOL:${KSTAT_TRILINOS_KOKKOS}>:${KSTAT_TRILINOS_KOKKOS}>")
