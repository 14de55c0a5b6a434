find_package(tomlplusplus 3.3 REQUIRED)

kstat_add_part(cli EXCEPT main.cpp)
target_link_libraries(kstat_cli PRIVATE tomlplusplus::tomlplusplus)
