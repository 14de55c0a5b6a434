add_subdirectory(gpu)

kstat_add_tests(compatibility)
