add_subdirectory(hooking)
add_subdirectory(gpu)

find_package(nlohmann_json 3.8 REQUIRED)
kstat_add_tests(package kstat_hooking nlohmann_json::nlohmann_json)
