# Every installed file finds the others by a relative path, so the prefix can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/kstat")
install(TARGETS kstat_headers kstat_hook kstat_reflect kstat_library kstat_command EXPORT kstat
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/kstat" TYPE INCLUDE)
install(EXPORT kstat NAMESPACE kstat:: FILE kstatTargets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/kstatConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_SOURCE_DIR}/cmake/kstatConfig.cmake" "${PROJECT_SOURCE_DIR}/cmake/KstatCheck.cmake"
  "${PROJECT_BINARY_DIR}/kstatConfigVersion.cmake"
  DESTINATION "${package_dir}")

file(RELATIVE_PATH KSTAT_PACKAGE_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/kstat" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/KstatEverywhere.cmake.in" "${PROJECT_BINARY_DIR}/${package_dir}/KstatEverywhere.cmake" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/${package_dir}/KstatEverywhere.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH KSTAT_PACKAGE_TO_BIN "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/kstat" "${CMAKE_INSTALL_FULL_BINDIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/KstatDebug.cmake.in" "${PROJECT_BINARY_DIR}/${package_dir}/KstatDebug.cmake" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/${package_dir}/KstatDebug.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH KSTAT_PC_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/kstat.pc.in" "${PROJECT_BINARY_DIR}/kstat.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/kstat.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

file(RELATIVE_PATH KSTAT_MODULE_TO_PREFIX "${CMAKE_INSTALL_FULL_DATADIR}/modulefiles/kstat" "${CMAKE_INSTALL_PREFIX}")
configure_file("${PROJECT_SOURCE_DIR}/packaging/modulefile.in" "${PROJECT_BINARY_DIR}/modulefile" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/modulefile" DESTINATION "${CMAKE_INSTALL_DATADIR}/modulefiles/kstat" RENAME ${PROJECT_VERSION})
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" "${PROJECT_SOURCE_DIR}/LICENSE"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/kstat")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/kstat")

# The command describes itself, which it cannot do when it is built for another machine.
function(kstat_install_generated format folder name)
  set(file "${PROJECT_BINARY_DIR}/${folder}/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  add_custom_command(OUTPUT "${file}" COMMAND kstat_command generate ${format} -o "${file}" DEPENDS kstat_command VERBATIM)
  add_custom_target(kstat_${format} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "${folder}")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  kstat_install_generated(man "${CMAKE_INSTALL_MANDIR}/man1" kstat.1)
  kstat_install_generated(bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" kstat)
  kstat_install_generated(zsh "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _kstat)
  kstat_install_generated(fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" kstat.fish)
endif()

# The build folder is laid out like a prefix, so that `kstat flags` works from either.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_INCLUDEDIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include/kstat" "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_INCLUDEDIR}/kstat" SYMBOLIC)
