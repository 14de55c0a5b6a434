# A launcher that one folder sets for all, as Kokkos does for CUDA when the compiler is not nvcc_wrapper.
cmake_minimum_required(VERSION 3.16)
project(launched CXX)
add_subdirectory(kokkos)
add_subdirectory(app)
