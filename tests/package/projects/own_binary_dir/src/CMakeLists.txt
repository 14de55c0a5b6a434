# It is built in ../problem, whose own CMakeLists.txt is then one of its folders.
cmake_minimum_required(VERSION 3.19)
project(own_binary_dir CXX)
add_executable(solver ../../hooked.cxx)
add_subdirectory("${CMAKE_BINARY_DIR}" problem_build)
