find_package(Iconv REQUIRED)

kstat_add_part(input)
target_link_libraries(kstat_input PUBLIC kstat_profile PRIVATE fmt::fmt Iconv::Iconv)
