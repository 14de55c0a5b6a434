kstat_add_part(render)
target_link_libraries(kstat_render PRIVATE kstat_store fmt::fmt)
