include("${CMAKE_CURRENT_LIST_DIR}/kstatTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstatCheck.cmake")
