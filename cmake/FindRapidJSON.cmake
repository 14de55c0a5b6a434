# Finds RapidJSON, and gives RapidJSON::headers. The package file of its last release has no target.
include(FindPackageHandleStandardArgs)

find_path(RapidJSON_INCLUDE_DIR rapidjson/writer.h)
find_package_handle_standard_args(RapidJSON REQUIRED_VARS RapidJSON_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install rapidjson-dev on Debian, or rapidjson-devel on Red Hat and SUSE.")

if(RapidJSON_FOUND AND NOT TARGET RapidJSON::headers)
  add_library(RapidJSON::headers INTERFACE IMPORTED)
  target_include_directories(RapidJSON::headers INTERFACE "${RapidJSON_INCLUDE_DIR}")
endif()
