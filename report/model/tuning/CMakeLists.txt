kstat_add_part(model/tuning)
target_link_libraries(kstat_tuning PUBLIC kstat_features)
