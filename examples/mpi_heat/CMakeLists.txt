add_executable(mpi_heat main.cpp)
target_link_libraries(mpi_heat PRIVATE Kokkos::kokkos MPI::MPI_CXX kstat::hook kstat_warnings)
