find_package(Elfutils REQUIRED)
find_package(ZLIB REQUIRED)

kstat_add_part(read/dwarf)
target_link_libraries(kstat_dwarf PUBLIC kstat_profile Elfutils::dw PRIVATE kstat_classify kstat_elf ZLIB::ZLIB fmt::fmt)
