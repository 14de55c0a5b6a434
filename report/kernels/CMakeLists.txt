kstat_add_part(kernels)
target_link_libraries(kstat_kernels PUBLIC kstat_classify PRIVATE fmt::fmt Threads::Threads)
