kstat_add_tests(guest kstat_driving)

add_executable(guest_job programs/job.cpp)
target_link_libraries(guest_job PRIVATE Kokkos::kokkos kstat::hook kstat::headers)
target_compile_options(guest_job PRIVATE -O0)

add_library(guest_plugin MODULE programs/plugin.cpp)
target_link_libraries(guest_plugin PRIVATE Kokkos::kokkos kstat::hook)
target_compile_options(guest_plugin PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

add_dependencies(guest_tests guest_job guest_plugin simulation launch_sweep sparse_solver)
# Without MPI, its tests fail.
if(TARGET mpi_heat)
  add_dependencies(guest_tests mpi_heat)
endif()
