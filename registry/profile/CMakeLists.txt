kstat_add_part(profile)
target_link_libraries(kstat_profile PUBLIC kstat::headers kstat_support)
