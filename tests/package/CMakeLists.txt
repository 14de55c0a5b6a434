add_subdirectory(hooking)
add_subdirectory(gpu)

kstat_add_tests(package kstat_hooking)
