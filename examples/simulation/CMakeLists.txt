add_executable(simulation diagnostics.cpp exact_solution.cpp hydro.cpp main.cpp particles.cpp)
target_link_libraries(simulation PRIVATE Kokkos::kokkos kstat::hook kstat_warnings)
# With debug info, kstat can name what each kernel captures, and its estimates are narrower.
target_compile_options(simulation PRIVATE -g)
