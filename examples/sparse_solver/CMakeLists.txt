add_executable(sparse_solver main.cpp)
target_link_libraries(sparse_solver PRIVATE Kokkos::kokkos Kokkos::kokkoskernels kstat::hook kstat_warnings)
