# A project with a CMAKE_PROJECT_INCLUDE of its own.
cmake_minimum_required(VERSION 3.19)
file(WRITE "${CMAKE_BINARY_DIR}/own.cmake" "set(source ../hooked.cxx)\n")
set(CMAKE_PROJECT_INCLUDE "${CMAKE_BINARY_DIR}/own.cmake" CACHE FILEPATH "")
project(own_include CXX)
add_executable(own_include ${source})
