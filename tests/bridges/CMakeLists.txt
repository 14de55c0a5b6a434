# These need the profilers' clients from scripts/install-toolchains. scripts/test-toolchains fails if they are left out.
if(NOT KSTAT_TEST_TOOLCHAINS)
  return()
endif()
find_package(ittapi CONFIG REQUIRED)
find_package(Tracy CONFIG REQUIRED)

kstat_add_tests(bridges)
target_compile_definitions(bridges_tests PRIVATE KSTAT_TOOLCHAINS="${KSTAT_TEST_TOOLCHAINS}")
add_dependencies(bridges_tests observed kstat_bridge_itt kstat_bridge_tracy kstat_bridge_nvtx kstat_bridge_roctx)

# A receiver takes only its vendor's headers.
function(add_receiver name kind headers)
  if(kind STREQUAL "MODULE")
    add_library(${name}_receiver MODULE receivers/${name}.cpp)
  else()
    add_executable(${name}_receiver receivers/${name}.cpp)
  endif()
  kstat_configure(${name}_receiver)
  set_target_properties(${name}_receiver PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET default)
  target_include_directories(${name}_receiver SYSTEM PRIVATE ${headers})
  target_link_libraries(${name}_receiver PRIVATE ${ARGN})
  add_dependencies(bridges_tests ${name}_receiver)
endfunction()

add_receiver(itt MODULE $<TARGET_PROPERTY:ittapi::ittnotify,INTERFACE_INCLUDE_DIRECTORIES>)
add_receiver(nvtx MODULE "${KSTAT_NVTX_INCLUDE_DIR}")
add_receiver(roctx MODULE "" ${CMAKE_DL_LIBS})
add_receiver(tracy EXECUTABLE $<TARGET_PROPERTY:Tracy::TracyClient,INTERFACE_INCLUDE_DIRECTORIES> "${KSTAT_lz4_LIBRARY}")
