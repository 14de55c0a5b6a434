find_package(Elfutils REQUIRED)

kstat_add_part(binary)
target_link_libraries(kstat_binary PUBLIC kstat_store PRIVATE kstat_classify kstat_dwarf Elfutils::elf)

# GPU compilers compress device code with these.
foreach(name lz4 zstd)
  find_path(KSTAT_${name}_INCLUDE_DIR ${name}.h REQUIRED)
  find_library(KSTAT_${name}_LIBRARY ${name} REQUIRED)
  target_include_directories(kstat_binary SYSTEM PRIVATE "${KSTAT_${name}_INCLUDE_DIR}")
  target_link_libraries(kstat_binary PRIVATE "${KSTAT_${name}_LIBRARY}")
endforeach()
