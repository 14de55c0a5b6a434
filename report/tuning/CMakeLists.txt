kstat_add_part(tuning)
target_link_libraries(kstat_tuning PUBLIC kstat_analysis PRIVATE kstat_render fmt::fmt)
