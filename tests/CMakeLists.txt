include(doctest)
add_subdirectory(harness)

# Makes the current folder's sources a doctest program, linked with the remaining arguments. Each of its cases is one
# CTest test, with the label `name`.
function(kstat_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  kstat_configure(${name}_tests)
  # Optimising a test takes longer than running it.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE kstat_test_main kstat_harness ${ARGN})
  add_dependencies(${name}_tests kstat_command)
  doctest_discover_tests(${name}_tests TEST_PREFIX "${name}: " ADD_LABELS 0 PROPERTIES LABELS ${name} TIMEOUT 1800)
endfunction()

# The tests compile what is in their `programs` folders themselves. This target only gives clang-tidy a command for each.
file(GLOB programs CONFIGURE_DEPENDS */programs/*.cpp package/app/*.cpp compatibility/consumer/*.cpp)
add_library(test_programs OBJECT EXCLUDE_FROM_ALL ${programs})
set_target_properties(test_programs PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_compile_definitions(test_programs PRIVATE KSTAT_DETAIL_SHOW_WARNINGS)
target_link_libraries(test_programs PRIVATE Kokkos::kokkos kstat::hook kstat_store)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER folders EXCLUDE REGEX "/harness/CMakeLists.txt$")
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
