# Settings that kstat's own targets share. None of them reaches a user's targets.

add_library(kstat_warnings INTERFACE)
target_compile_options(kstat_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
# The tables' entries name their fields, which GCC and Clang allow in C++17.
target_compile_options(kstat_warnings INTERFACE -Wno-c++20-extensions)
if(KSTAT_WERROR)
  target_compile_options(kstat_warnings INTERFACE -Werror)
endif()

function(kstat_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:kstat_warnings>)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
endfunction()

# It hides a missing #include, so only the sanitizers' presets use it. GCC needs one for libraries and one for programs.
option(KSTAT_PRECOMPILE "Precompile the standard headers that most files use" OFF)
if(KSTAT_PRECOMPILE)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "int main() {}\n")
  add_library(kstat_precompiled_library STATIC "${PROJECT_BINARY_DIR}/precompiled.cpp")
  add_executable(kstat_precompiled_program "${PROJECT_BINARY_DIR}/precompiled.cpp")
  foreach(target kstat_precompiled_library kstat_precompiled_program)
    kstat_set_options(${target})
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <charconv> <cmath> <filesystem> <functional> <map>
      <memory> <optional> <ostream> <random> <set> <string> <unordered_map> <variant> <vector>)
  endforeach()
endif()

function(kstat_configure target)
  kstat_set_options(${target})
  if(KSTAT_PRECOMPILE)
    get_target_property(type ${target} TYPE)
    set(owner kstat_precompiled_library)
    if(type STREQUAL "EXECUTABLE")
      set(owner kstat_precompiled_program)
    endif()
    target_precompile_headers(${target} REUSE_FROM ${owner})
    # GCC uses it only as the first include, and CMake puts it after a target's own. Where a target's flags do not suit
    # it, the build is only slower.
    target_compile_options(${target} BEFORE PRIVATE
      "SHELL:-include \"${PROJECT_BINARY_DIR}/CMakeFiles/${owner}.dir/cmake_pch.hxx\"" -Wno-error=invalid-pch)
  endif()
endfunction()

function(kstat_publish_headers target name scope)
  set(headers "${PROJECT_BINARY_DIR}/parts/${name}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${headers}/${name}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${headers}")
endfunction()

# Makes the current folder the library kstat_NAME, whose headers are included as "NAME/file.hpp". Only a target that
# links it can see them, so an include in the wrong direction fails to build.
function(kstat_add_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  foreach(source IN LISTS arg_EXCEPT)
    list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  endforeach()
  add_library(kstat_${name} STATIC ${sources})
  kstat_configure(kstat_${name})
  kstat_publish_headers(kstat_${name} ${name} PUBLIC)
endfunction()
