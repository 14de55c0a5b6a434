add_subdirectory(damage)

kstat_add_tests(gpu kstat_classify kstat_device fmt::fmt)
target_compile_definitions(gpu_tests PRIVATE KSTAT_TOOLCHAINS="${KSTAT_TEST_TOOLCHAINS}")
