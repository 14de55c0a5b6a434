kstat_add_part(match)
target_link_libraries(kstat_match PUBLIC kstat_kernels)
