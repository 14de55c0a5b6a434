kstat_add_part(diff)
target_link_libraries(kstat_diff PUBLIC kstat_features)
