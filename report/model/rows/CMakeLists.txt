kstat_add_part(model/rows USES gaps names)
target_link_libraries(kstat_rows PRIVATE Threads::Threads)
