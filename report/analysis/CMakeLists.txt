kstat_add_part(analysis)
target_link_libraries(kstat_analysis PUBLIC kstat_match PRIVATE fmt::fmt)
