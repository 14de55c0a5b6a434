# The library is loaded at run time (see sqlite_library.hpp), so only SQLite's header is used here.
find_package(SQLite3 3.16 REQUIRED)
find_library(KSTAT_SQLITE_LIBRARY NAMES libsqlite3.so.0 libsqlite3.so HINTS "${SQLite3_INCLUDE_DIRS}/../lib" REQUIRED)

kstat_add_part(store)
target_compile_definitions(kstat_store PRIVATE KSTAT_SQLITE_PATH="${KSTAT_SQLITE_LIBRARY}")
target_include_directories(kstat_store SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(kstat_store PUBLIC kstat_profile PRIVATE ${CMAKE_DL_LIBS})
