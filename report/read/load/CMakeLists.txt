kstat_add_part(read/load)
target_link_libraries(kstat_load PUBLIC kstat_features)
