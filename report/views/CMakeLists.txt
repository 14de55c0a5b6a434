kstat_add_part(views)
target_link_libraries(kstat_views PUBLIC kstat_findings kstat_render kstat_tuning PRIVATE fmt::fmt)
