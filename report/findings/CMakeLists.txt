kstat_add_part(findings)
target_link_libraries(kstat_findings PUBLIC kstat_steps PRIVATE kstat_render fmt::fmt)
