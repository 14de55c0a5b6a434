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

# Makes NAME.cpp the module lib/kstat/NAME.so, if the option KSTAT_WITH_NAME is on. It is by default where the target
# `client` exists.
function(kstat_add_bridge name client)
  string(TOUPPER "KSTAT_WITH_${name}" option)
  if(NOT DEFINED ${option} AND TARGET ${client})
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
kstat_add_bridge(tracy Tracy::TracyClient)
kstat_add_bridge(nvtx kstat_nvtx_client)
kstat_add_bridge(roctx kstat_roctx_client)
