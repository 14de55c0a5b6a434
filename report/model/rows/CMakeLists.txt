kstat_add_part(model/rows)
target_link_libraries(kstat_rows PUBLIC kstat_features)
