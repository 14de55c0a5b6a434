set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
set(CMAKE_CXX_STANDARD 17)

add_subdirectory(simulation)
if(TARGET Kokkos::kokkoskernels)
  add_subdirectory(sparse_solver)
endif()
