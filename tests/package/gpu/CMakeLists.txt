# This needs nvcc from scripts/install-toolchains. Its label makes scripts/test-toolchains run it.
if(NOT KSTAT_TEST_TOOLCHAINS)
  return()
endif()
kstat_add_tests(package_gpu kstat_hooking)
target_compile_definitions(package_gpu_tests PRIVATE KSTAT_TOOLCHAINS="${KSTAT_TEST_TOOLCHAINS}")
