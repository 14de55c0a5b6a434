find_package(nlohmann_json 3.8 REQUIRED)

kstat_add_part(render)
target_link_libraries(kstat_render PRIVATE kstat_support nlohmann_json::nlohmann_json)
