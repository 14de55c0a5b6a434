kstat_add_part(model/match)
target_link_libraries(kstat_match PUBLIC kstat_features)
