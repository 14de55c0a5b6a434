kstat_add_part(run)
target_link_libraries(kstat_run PUBLIC kstat_features)
