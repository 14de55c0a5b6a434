# These are targets, not compiled by the tests, so that the sanitizers of a preset watch them too.
function(configure_driver name)
  kstat_configure(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS} ${ARGN})
endfunction()
find_package(Threads REQUIRED)

add_library(library_driver_parts OBJECT driver.cpp events.cpp script.cpp system.cpp)
configure_driver(library_driver_parts kstat::headers)
add_executable(library_driver)
configure_driver(library_driver library_driver_parts)

add_executable(library_own_sqlite own_sqlite.cpp)
configure_driver(library_own_sqlite library_driver_parts)
set_target_properties(library_own_sqlite PROPERTIES ENABLE_EXPORTS ON)

add_executable(library_kokkos_cases kokkos_cases.cpp)
configure_driver(library_kokkos_cases Kokkos::kokkos kstat::hook)

foreach(size 24 600)
  add_library(library_plugin_${size} MODULE plugin.cpp)
  configure_driver(library_plugin_${size} Kokkos::kokkos kstat::hook)
  target_compile_definitions(library_plugin_${size} PRIVATE FUNCTOR_SIZE=${size})
  # GCC's unique symbols would keep it loaded.
  target_compile_options(library_plugin_${size} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
endforeach()
