add_executable(simulation diagnostics.cpp exact_solution.cpp hydro.cpp main.cpp particles.cpp)
target_link_libraries(simulation PRIVATE Kokkos::kokkos kstat::hook kstat_warnings)
