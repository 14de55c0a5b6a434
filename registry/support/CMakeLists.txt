find_package(ICU 60 REQUIRED COMPONENTS uc)

kstat_add_part(support)
# Only ICU's macros, so libkstat.so does not link it.
target_include_directories(kstat_support SYSTEM PRIVATE ${ICU_INCLUDE_DIRS})
