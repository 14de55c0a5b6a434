kstat_add_part(load)
target_link_libraries(kstat_load PUBLIC kstat_binary kstat_findings kstat_input kstat_match kstat_store PRIVATE fmt::fmt)
