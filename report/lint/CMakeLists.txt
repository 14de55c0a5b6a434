kstat_add_part(lint)
target_link_libraries(kstat_lint PUBLIC kstat_features)
