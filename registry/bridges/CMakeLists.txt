add_library(kstat_bridge INTERFACE)
kstat_publish_headers(kstat_bridge bridges INTERFACE)

find_package(ittapi CONFIG QUIET)
find_package(Tracy CONFIG QUIET)
find_path(KSTAT_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h
  HINTS ENV CUDA_HOME ENV CUDA_PATH ENV CUDAToolkit_ROOT PATH_SUFFIXES include "targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include")
if(KSTAT_NVTX_INCLUDE_DIR)
  add_library(kstat_nvtx_client INTERFACE)
  target_include_directories(kstat_nvtx_client SYSTEM INTERFACE "${KSTAT_NVTX_INCLUDE_DIR}")
endif()
add_library(kstat_roctx_client INTERFACE)

# Sets `problem` to the reason why the bridge cannot use the Tracy that was found, if there is one. By default, Tracy
# builds a static client that no module can link, and from 0.14 one with no profiler in it.
function(kstat_check_tracy problem)
  foreach(property INTERFACE_COMPILE_DEFINITIONS IMPORTED TYPE POSITION_INDEPENDENT_CODE)
    get_target_property(client_${property} Tracy::TracyClient ${property})
  endforeach()
  set(remedy "build Tracy with -DTRACY_ENABLE=ON -DTRACY_STATIC=OFF")
  if(NOT "TRACY_ENABLE" IN_LIST client_INTERFACE_COMPILE_DEFINITIONS)
    set(${problem} "Tracy's client was built without TRACY_ENABLE, so it records nothing; ${remedy}" PARENT_SCOPE)
    return()
  endif()
  if(client_IMPORTED)
    try_compile(links "${CMAKE_CURRENT_BINARY_DIR}/tracy_check" "${CMAKE_CURRENT_SOURCE_DIR}/tracy.cpp" CXX_STANDARD 17
      CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${CMAKE_CURRENT_SOURCE_DIR}/.." -DCMAKE_POSITION_INDEPENDENT_CODE=OFF
      COMPILE_DEFINITIONS -fPIC LINK_OPTIONS -shared LINK_LIBRARIES Tracy::TracyClient OUTPUT_VARIABLE output)
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/tracy_check.log" "${output}")
    if(NOT links)
      set(${problem} "it does not build with this Tracy (see ${CMAKE_CURRENT_BINARY_DIR}/tracy_check.log); ${remedy}" PARENT_SCOPE)
    endif()
    unset(links CACHE)
  elseif(NOT client_TYPE STREQUAL "SHARED_LIBRARY" AND NOT client_POSITION_INDEPENDENT_CODE)
    # The enclosing project builds this client, so there is nothing to try yet.
    set(${problem} "Tracy's client is a static library; ${remedy}" PARENT_SCOPE)
  endif()
endfunction()
if(TARGET Tracy::TracyClient AND (KSTAT_WITH_TRACY OR NOT DEFINED KSTAT_WITH_TRACY))
  kstat_check_tracy(tracy_problem)
endif()

# Makes NAME.cpp the module lib/kstat/NAME.so, if the option KSTAT_WITH_NAME is on. It is by default where the target
# `client` exists, unless a third argument says what is wrong with it.
function(kstat_add_bridge name client)
  string(TOUPPER "KSTAT_WITH_${name}" option)
  if(ARGN AND ${option})
    message(FATAL_ERROR "${option} is on, but ${ARGN}, or pass -D${option}=OFF")
  elseif(ARGN)
    message(WARNING "The ${name} bridge is left out: ${ARGN}. -D${option}=OFF silences this.")
  elseif(NOT DEFINED ${option} AND TARGET ${client})
    option(${option} "Build the ${name} bridge" ON)
  endif()
  if(NOT ${option})
    return()
  elseif(NOT TARGET ${client})
    message(FATAL_ERROR "${option} is on, but its client library was not found; add its prefix to CMAKE_PREFIX_PATH")
  endif()
  add_library(kstat_bridge_${name} MODULE ${name}.cpp)
  kstat_configure(kstat_bridge_${name})
  target_link_libraries(kstat_bridge_${name} PRIVATE kstat_bridge ${client} ${CMAKE_DL_LIBS})
  target_link_options(kstat_bridge_${name} PRIVATE LINKER:-z,nodelete)
  set_target_properties(kstat_bridge_${name} PROPERTIES
    PREFIX ""
    OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/kstat"
    INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS kstat_bridge_${name} DESTINATION "${CMAKE_INSTALL_LIBDIR}/kstat")
endfunction()

kstat_add_bridge(itt ittapi::ittnotify)
kstat_add_bridge(tracy Tracy::TracyClient "${tracy_problem}")
kstat_add_bridge(nvtx kstat_nvtx_client)
kstat_add_bridge(roctx kstat_roctx_client)
