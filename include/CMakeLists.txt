# kstat::headers gives <kstat/kstat.h> and the rest. kstat::hook also force-includes the hook.
add_library(kstat_headers INTERFACE)
add_library(kstat::headers ALIAS kstat_headers)
target_include_directories(kstat_headers INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")

add_library(kstat_hook INTERFACE)
add_library(kstat::hook ALIAS kstat_hook)
target_link_libraries(kstat_hook INTERFACE kstat_headers)
# SHELL keeps CMake from merging this -include with another. The file is found through the include path.
target_compile_options(kstat_hook INTERFACE "$<$<COMPILE_LANGUAGE:CXX,CUDA,HIP>:SHELL:-include kstat/hook.hpp>")

# kstat::reflect is the hook with aggregates' members.
add_library(kstat_reflect INTERFACE)
add_library(kstat::reflect ALIAS kstat_reflect)
target_link_libraries(kstat_reflect INTERFACE kstat_hook)
target_compile_definitions(kstat_reflect INTERFACE KSTAT_REFLECT)

set_target_properties(kstat_reflect PROPERTIES EXPORT_NAME reflect)
set_target_properties(kstat_headers PROPERTIES EXPORT_NAME headers)
set_target_properties(kstat_hook PROPERTIES EXPORT_NAME hook)
