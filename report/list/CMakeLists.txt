kstat_add_part(list)
target_link_libraries(kstat_list PUBLIC kstat_features)
