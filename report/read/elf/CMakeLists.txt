find_package(Elfutils REQUIRED)

kstat_add_part(read/elf)
target_link_libraries(kstat_elf PUBLIC kstat_support PRIVATE Elfutils::elf)
