# This needs nvcc from scripts/install-toolchains. Its label makes scripts/test-toolchains run it.
if(NOT KSTAT_TEST_TOOLCHAINS)
  return()
endif()
kstat_add_tests(compatibility_gpu)
