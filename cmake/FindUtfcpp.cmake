# Finds utfcpp, and gives Utfcpp::headers. Its own package file names its target differently in each major version.
include(FindPackageHandleStandardArgs)

find_path(Utfcpp_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp)
find_package_handle_standard_args(Utfcpp REQUIRED_VARS Utfcpp_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install libutfcpp-dev on Debian, or utf8cpp-devel on Red Hat.")

if(Utfcpp_FOUND AND NOT TARGET Utfcpp::headers)
  add_library(Utfcpp::headers INTERFACE IMPORTED)
  target_include_directories(Utfcpp::headers INTERFACE "${Utfcpp_INCLUDE_DIR}")
endif()
