# Folders that their sources' path does not identify, nested projects, and every kind of target.
cmake_minimum_required(VERSION 3.19)
project(folders NONE)
enable_language(CXX)
set(source "${PROJECT_SOURCE_DIR}/../hooked.cxx")

# This folder adds itself.
if(NOT PROJECT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
  add_library(again OBJECT "${source}")
  return()
endif()
add_subdirectory(. again)

foreach(name first second)
  add_subdirectory(twice ${name})
endforeach()
add_subdirectory(nested)
add_subdirectory(early)

# The sources of this one lie where the next one is built.
file(WRITE "${PROJECT_BINARY_DIR}/shared/CMakeLists.txt" "add_library(generated OBJECT \"\${source}\")\n")
add_subdirectory("${PROJECT_BINARY_DIR}/shared" generated)
set(name third)
add_subdirectory(twice shared)

foreach(kind STATIC SHARED MODULE OBJECT)
  add_library(${kind}_library ${kind} "${source}")
endforeach()
add_library(imported STATIC IMPORTED)
add_library(folders::alias ALIAS STATIC_library)
add_custom_target(utility ALL)
add_library(interface INTERFACE)
target_sources(interface INTERFACE "${source}")
add_executable(program)
target_link_libraries(program PRIVATE interface)
