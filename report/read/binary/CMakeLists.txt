find_path(KSTAT_capstone_INCLUDE_DIR capstone/capstone.h REQUIRED)
find_library(KSTAT_capstone_LIBRARY capstone REQUIRED)

kstat_add_part(read/binary)
target_include_directories(kstat_binary SYSTEM PRIVATE "${KSTAT_capstone_INCLUDE_DIR}")
target_link_libraries(kstat_binary PUBLIC kstat_device kstat_dwarf kstat_store kstat_tuning
  PRIVATE Threads::Threads "${KSTAT_capstone_LIBRARY}")
