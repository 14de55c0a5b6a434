# A project that knows nothing of kstat: three languages, precompiled headers, and a Kokkos in its own tree.
cmake_minimum_required(VERSION 3.20)
project(app LANGUAGES C CXX Fortran)
set(CMAKE_CXX_STANDARD 17)
add_subdirectory(kokkos)

file(CONFIGURE OUTPUT part.c CONTENT "int in_c(void) { return 0; }\n")
file(CONFIGURE OUTPUT part.F90 CONTENT "subroutine in_fortran\nend subroutine\n")
add_executable(app app.cpp "${PROJECT_BINARY_DIR}/part.c" "${PROJECT_BINARY_DIR}/part.F90")
target_compile_options(app PRIVATE -Werror)

add_executable(precompiled app.cpp)
target_precompile_headers(precompiled PRIVATE <Kokkos_Core.hpp>)
target_compile_options(precompiled PRIVATE -H)
add_executable(reusing app.cpp)
target_precompile_headers(reusing REUSE_FROM precompiled)

foreach(target app precompiled reusing)
  target_link_libraries(${target} PRIVATE kokkos)
endforeach()
