include("${CMAKE_CURRENT_LIST_DIR}/kstatTargets.cmake")
