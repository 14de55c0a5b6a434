find_package(Iconv REQUIRED)

kstat_add_part(read/csv)
target_link_libraries(kstat_csv PUBLIC kstat_profile PRIVATE fmt::fmt Iconv::Iconv)
