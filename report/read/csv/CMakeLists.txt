find_package(BoostHeaders REQUIRED)
find_package(ICU 60 REQUIRED COMPONENTS uc)

kstat_add_part(read/csv)
target_link_libraries(kstat_csv PUBLIC kstat_profile PRIVATE fmt::fmt BoostHeaders::headers ICU::uc)
