# A project that overwrites its flags, passes them on, defers calls, and takes the names that a CMake script might use.
cmake_minimum_required(VERSION 3.19)
project(meddling C CXX)

foreach(name hook folder targets own reused place flags rule command quoted precompiles was_entered access file stack
    variable value result GNU MODIFIED_ACCESS)
  if(DEFINED ${name})
    message(FATAL_ERROR "${name} is set")
  endif()
  set(${name} "the project's" CACHE STRING "")
endforeach()
foreach(name kstat_hook_folder kstat_hook_target hook_folder)
  function(${name})
    message(FATAL_ERROR "This is the project's own function")
  endfunction()
endforeach()

# The subfolder has to see this, though it is done by then.
add_subdirectory(part)
set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -DSET_LATE" CACHE STRING "" FORCE)

add_executable(overwritten ../hooked.cxx)
set_target_properties(overwritten PROPERTIES COMPILE_OPTIONS "-Werror;-include;${PROJECT_SOURCE_DIR}/../hooked.h")
# This fails if the options depend on the language.
file(GENERATE OUTPUT options.txt CONTENT "$<TARGET_PROPERTY:overwritten,COMPILE_OPTIONS>")

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#ifdef KSTAT_HOOK_HPP\n#error\n#endif\nint main() {}" trial_is_unhooked)
if(NOT trial_is_unhooked)
  message(FATAL_ERROR "try_compile failed")
endif()

macro(add_late_target)
  add_executable(late ../hooked.cxx)
  set(CMAKE_CXX_COMPILE_OBJECT "<CMAKE_CXX_COMPILER> <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
endmacro()
cmake_language(DEFER CALL cmake_language DEFER CALL add_late_target)
function(expect_only_late_target)
  cmake_language(DEFER GET_CALL_IDS others)
  list(LENGTH others count)
  if(NOT count EQUAL 1)
    message(FATAL_ERROR "Deferred calls: ${others}")
  endif()
endfunction()
cmake_language(DEFER CALL expect_only_late_target)
