find_package(nlohmann_json 3.8 REQUIRED)
kstat_add_tests(lint kstat_dwarf kstat_render nlohmann_json::nlohmann_json)
