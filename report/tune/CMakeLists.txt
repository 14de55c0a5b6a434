kstat_add_part(tune)
target_link_libraries(kstat_tune PUBLIC kstat_features)
