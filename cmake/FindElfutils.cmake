# Finds elfutils, and gives Elfutils::elf and Elfutils::dw.
include(FindPackageHandleStandardArgs)

find_path(Elfutils_INCLUDE_DIR NAMES elfutils/libdw.h)
find_library(Elfutils_ELF_LIBRARY elf)
find_library(Elfutils_DW_LIBRARY dw)
find_package_handle_standard_args(Elfutils
  REQUIRED_VARS Elfutils_ELF_LIBRARY Elfutils_DW_LIBRARY Elfutils_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install libdw-dev on Debian, or elfutils-devel on Red Hat and SUSE.")

if(Elfutils_FOUND AND NOT TARGET Elfutils::elf)
  add_library(Elfutils::elf INTERFACE IMPORTED)
  target_include_directories(Elfutils::elf INTERFACE "${Elfutils_INCLUDE_DIR}")
  target_link_libraries(Elfutils::elf INTERFACE "${Elfutils_ELF_LIBRARY}")
  add_library(Elfutils::dw INTERFACE IMPORTED)
  target_link_libraries(Elfutils::dw INTERFACE "${Elfutils_DW_LIBRARY}" Elfutils::elf)
endif()
