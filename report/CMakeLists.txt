find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)

link_libraries(fmt::fmt)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
  cmake_path(GET folder FILENAME name)
  list(APPEND libraries kstat_${name})
endforeach()
list(REMOVE_ITEM libraries kstat_cli)
target_link_libraries(kstat_cli PUBLIC ${libraries})

add_executable(kstat_command cli/main.cpp)
add_executable(kstat::kstat ALIAS kstat_command)
kstat_configure(kstat_command)
target_link_libraries(kstat_command PRIVATE kstat_cli CLI11::CLI11)
add_dependencies(kstat_command kstat_library)
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(kstat_command PROPERTIES
  OUTPUT_NAME kstat
  EXPORT_NAME kstat
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}"
  INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
