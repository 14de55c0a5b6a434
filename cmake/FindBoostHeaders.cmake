# Finds Boost's headers, and gives BoostHeaders::headers. conda-forge's package of them has no package file.
include(FindPackageHandleStandardArgs)

find_path(BoostHeaders_INCLUDE_DIR boost/spirit/home/x3.hpp)
find_package_handle_standard_args(BoostHeaders REQUIRED_VARS BoostHeaders_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install libboost-dev on Debian, or boost-devel on Red Hat.")

if(BoostHeaders_FOUND AND NOT TARGET BoostHeaders::headers)
  add_library(BoostHeaders::headers INTERFACE IMPORTED)
  target_include_directories(BoostHeaders::headers INTERFACE "${BoostHeaders_INCLUDE_DIR}")
endif()
