# Each way to get a precompiled header, or to do without. The header itself demands that the hook came first.
cmake_minimum_required(VERSION 3.19)
project(precompiled C CXX)
set(source "${PROJECT_SOURCE_DIR}/../hooked.cxx")
set(header "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/../hooked.h>")
add_compile_options(-Werror)

file(CONFIGURE OUTPUT in_c.c CONTENT "int in_c(void) { return 0; }\n")
file(CONFIGURE OUTPUT skipping.cxx CONTENT "#include \"${source}\"\n")
add_library(owner OBJECT "${source}" "${PROJECT_BINARY_DIR}/in_c.c" "${PROJECT_BINARY_DIR}/skipping.cxx")
target_precompile_headers(owner PRIVATE <stddef.h> "${header}")
set_source_files_properties("${PROJECT_BINARY_DIR}/skipping.cxx" PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_library(disabled OBJECT "${source}")
target_precompile_headers(disabled PRIVATE "${header}")
set_target_properties(disabled PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

add_library(interface INTERFACE)
target_precompile_headers(interface INTERFACE "${header}")
add_subdirectory(part)
target_precompile_headers(given_later PRIVATE "${header}")

add_library(reusing OBJECT "${source}")
target_precompile_headers(reusing REUSE_FROM given_later)
