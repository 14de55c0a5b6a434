kstat_add_part(cli EXCEPT main.cpp)
target_link_libraries(kstat_cli PUBLIC kstat_features)
