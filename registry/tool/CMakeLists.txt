find_package(Threads REQUIRED)

kstat_add_part(tool EXCEPT callbacks.cpp entry_points.cpp events.cpp launch_callbacks.cpp lifecycle.cpp optional_callbacks.cpp
  own_runtime.cpp)
target_link_libraries(kstat_tool PUBLIC kstat_bridge kstat_classify kstat_store Threads::Threads PRIVATE fmt::fmt-header-only)

add_library(kstat_library SHARED callbacks.cpp entry_points.cpp events.cpp launch_callbacks.cpp lifecycle.cpp optional_callbacks.cpp)
kstat_configure(kstat_library)
# LLVM's demangler aborts if it runs out of memory, so the library has only GNU's.
target_sources(kstat_library PRIVATE ../classify/demangle.cpp)
target_link_libraries(kstat_library PRIVATE kstat_tool kstat_libiberty INTERFACE kstat::headers)
add_library(kstat::library ALIAS kstat_library)
set_target_properties(kstat_library PROPERTIES
  OUTPUT_NAME kstat
  EXPORT_NAME library
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}"
  INSTALL_RPATH "$ORIGIN"
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# It is never unloaded, since its thread and its exit handlers outlive Kokkos.
target_link_options(kstat_library PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:-z,nodelete LINKER:--gc-sections
  LINKER:-Bsymbolic-functions)

# With its own C++ runtime, the library loads into an application that brings an older one. Only then
# has it a twin (saving/twin.hpp), which a sanitizer could not watch.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ KSTAT_HAS_STATIC_LIBSTDCXX)
if(KSTAT_HAS_STATIC_LIBSTDCXX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(kstat_library PRIVATE -static-libstdc++
    LINKER:--wrap=__cxa_atexit,--wrap=__cxa_get_globals,--wrap=__cxa_get_globals_fast)
  target_sources(kstat_library PRIVATE own_runtime.cpp)
  target_compile_definitions(kstat_tool PRIVATE KSTAT_OWN_RUNTIME)
endif()
