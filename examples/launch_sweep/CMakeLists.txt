# It also builds by itself, with the compiler and the Kokkos of a GPU machine and an installed kstat.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(launch_sweep CXX)
  find_package(Kokkos REQUIRED)
  find_package(kstat REQUIRED)
endif()

add_executable(launch_sweep main.cpp)
target_compile_features(launch_sweep PRIVATE cxx_std_17)
target_link_libraries(launch_sweep PRIVATE Kokkos::kokkos kstat::hook $<TARGET_NAME_IF_EXISTS:kstat_warnings>)
