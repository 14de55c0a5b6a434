kstat_add_part(model/gaps)
target_link_libraries(kstat_gaps PUBLIC kstat_features)
