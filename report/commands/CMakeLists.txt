kstat_add_part(commands)
target_link_libraries(kstat_commands PUBLIC kstat_cli PRIVATE fmt::fmt)
