kstat_add_part(hooking)
target_compile_options(kstat_hooking PRIVATE -O0)
target_link_libraries(kstat_hooking PUBLIC kstat_harness)
