# Every installed file finds the others by a relative path, so the prefix can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/kstat")
install(TARGETS kstat_headers kstat_hook kstat_reflect kstat_library kstat_command EXPORT kstat)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/kstat" TYPE INCLUDE)
install(EXPORT kstat NAMESPACE kstat:: FILE kstatTargets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/kstatConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_SOURCE_DIR}/cmake/kstatConfig.cmake" "${PROJECT_SOURCE_DIR}/cmake/KstatCheck.cmake"
  "${PROJECT_BINARY_DIR}/kstatConfigVersion.cmake"
  DESTINATION "${package_dir}")

file(RELATIVE_PATH KSTAT_PC_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/kstat.pc.in" "${PROJECT_BINARY_DIR}/kstat.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/kstat.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
