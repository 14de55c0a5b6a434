find_package(nlohmann_json 3.8 REQUIRED)  # For MessagePack.
find_package(ZLIB REQUIRED)

kstat_add_part(read/device)
target_link_libraries(kstat_device PUBLIC kstat_dwarf kstat_elf kstat_profile PRIVATE kstat_classify nlohmann_json::nlohmann_json ZLIB::ZLIB)

# GPU compilers compress device code with these.
foreach(name lz4 zstd)
  find_path(KSTAT_${name}_INCLUDE_DIR ${name}.h REQUIRED)
  find_library(KSTAT_${name}_LIBRARY ${name} REQUIRED)
  target_include_directories(kstat_device SYSTEM PRIVATE "${KSTAT_${name}_INCLUDE_DIR}")
  target_link_libraries(kstat_device PRIVATE "${KSTAT_${name}_LIBRARY}")
endforeach()
