kstat_add_part(model/names)
target_link_libraries(kstat_names PUBLIC kstat_features)
