kstat_add_part(frontend USES findings load)

file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_source_files_properties(installation.cpp PROPERTIES
  COMPILE_DEFINITIONS "KSTAT_VERSION=\"${PROJECT_VERSION}\";KSTAT_BIN_TO_INCLUDE=\"${to_include}\";KSTAT_BIN_TO_LIB=\"${to_lib}\"")
