kstat_add_tests(cluster)

add_executable(cluster_launcher programs/launcher.cpp)
target_link_libraries(cluster_launcher PRIVATE Kokkos::kokkos kstat::hook)
target_compile_options(cluster_launcher PRIVATE -O0)
add_dependencies(cluster_tests cluster_launcher)

# Without MPI, its tests fail.
if(TARGET mpi_heat)
  add_dependencies(cluster_tests mpi_heat)
endif()
