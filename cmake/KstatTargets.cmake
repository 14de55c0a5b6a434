# Settings that kstat's own targets share. None of them reaches a user's targets.

add_library(kstat_warnings INTERFACE)
target_compile_options(kstat_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
# The tables' entries name their fields, which GCC and Clang allow in C++17.
target_compile_options(kstat_warnings INTERFACE -Wno-c++20-extensions)
if(KSTAT_WERROR)
  target_compile_options(kstat_warnings INTERFACE -Werror)
endif()

# Most of a file's compile time goes to headers and templates that its neighbours also use. So the names that are local
# to a file must differ within a target. scripts/check-includes finds an #include that only a neighbour supplies.
option(KSTAT_UNITY "Compile each target as one file, which shortens a first build and lengthens later ones" ON)

function(kstat_configure target)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:kstat_warnings>)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  if(KSTAT_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                          UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  endif()
endfunction()

function(kstat_publish_headers target name scope)
  set(headers "${PROJECT_BINARY_DIR}/parts/${target}")
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY "${headers}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${headers}/${name}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${headers}")
endfunction()

# Makes the current folder the library kstat_NAME, where NAME is the last part of `path`. Its headers are included as
# "PATH/file.hpp". Only a part that USES it, directly or not, can see them, so an include in the wrong direction fails to
# build.
function(kstat_add_part path)
  cmake_path(GET path FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;USES")
  foreach(source IN LISTS arg_EXCEPT)
    list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  endforeach()
  add_library(kstat_${name} STATIC ${sources})
  kstat_configure(kstat_${name})
  kstat_publish_headers(kstat_${name} ${path} PUBLIC)
  list(TRANSFORM arg_USES PREPEND kstat_)
  target_link_libraries(kstat_${name} PUBLIC ${arg_USES})
endfunction()
