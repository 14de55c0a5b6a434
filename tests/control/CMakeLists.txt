kstat_add_tests(control kstat_driving)

add_executable(observed programs/observed.cpp)
target_link_libraries(observed PRIVATE Kokkos::kokkos kstat::hook)
target_compile_options(observed PRIVATE -O0)
add_dependencies(control_tests observed)
