# CUDA as a language that is enabled late, beside C++.
cmake_minimum_required(VERSION 3.19)
project(languages CXX)
add_library(host OBJECT ../hooked.cxx)

set(CMAKE_CUDA_ARCHITECTURES 90)
enable_language(CUDA)
file(CONFIGURE OUTPUT hooked.cu CONTENT "#include \"${PROJECT_SOURCE_DIR}/../hooked.cxx\"\n")
add_library(whole OBJECT "${PROJECT_BINARY_DIR}/hooked.cu")
add_executable(separable "${PROJECT_BINARY_DIR}/hooked.cu")
set_target_properties(separable PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
