kstat_add_part(views)
target_link_libraries(kstat_views PUBLIC kstat_analysis kstat_render PRIVATE fmt::fmt)
