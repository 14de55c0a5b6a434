# The parsers as functions of any bytes. The seeded tests and scripts/fuzz both drive them.
kstat_add_part(fuzzing EXCEPT main.cpp)
target_compile_options(kstat_fuzzing PRIVATE -O0)
target_link_libraries(kstat_fuzzing PUBLIC kstat_cli)

add_executable(fuzzer EXCLUDE_FROM_ALL main.cpp)
kstat_configure(fuzzer)
target_link_libraries(fuzzer PRIVATE kstat_fuzzing)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
