find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)

add_library(kstat_features INTERFACE)
target_link_libraries(kstat_features INTERFACE kstat_classify fmt::fmt Threads::Threads)
foreach(part read/elf read/dwarf read/device read/binary read/csv render html cli
    model/names model/rows model/members model/match model/tuning model/gaps model/findings model/columns model/summary read/load frontend costs lint steps run tune setup explain list diff check study)
  add_subdirectory(${part})
  cmake_path(GET part FILENAME name)
  target_link_libraries(kstat_features INTERFACE kstat_${name})
endforeach()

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
