add_subdirectory(drivers)
add_subdirectory(driving)

kstat_add_tests(library kstat_driving kstat_tool)
add_dependencies(library_tests library_own_sqlite library_plugin_24 library_plugin_600)

# Apart from the rest, and without the command, so that `scripts/test tsan` has little to build.
add_executable(threads_tests threads/threads_test.cpp)
kstat_configure(threads_tests)
target_compile_options(threads_tests PRIVATE -O0)
target_link_libraries(threads_tests PRIVATE kstat_test_main kstat_driving)
doctest_discover_tests(threads_tests TEST_PREFIX "threads: " ADD_LABELS 0 PROPERTIES LABELS threads TIMEOUT 900)
