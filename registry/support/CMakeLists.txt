find_package(Utfcpp REQUIRED)

kstat_add_part(support)
target_link_libraries(kstat_support PRIVATE Utfcpp::headers)
