# Programs that the benchmarks build when they run.
find_package(Threads REQUIRED)

add_executable(bench_launch EXCLUDE_FROM_ALL programs/launch.cpp)
target_link_libraries(bench_launch PRIVATE Kokkos::kokkos kstat::hook Threads::Threads)

add_executable(bench_session EXCLUDE_FROM_ALL programs/session.cpp)
target_link_libraries(bench_session PRIVATE kstat::headers ${CMAKE_DL_LIBS})

add_library(bench_counter_tool MODULE EXCLUDE_FROM_ALL programs/counter_tool.cpp)
add_library(bench_doubled_tool MODULE EXCLUDE_FROM_ALL programs/counter_tool.cpp)
target_compile_definitions(bench_doubled_tool PRIVATE DOUBLED)
add_library(bench_empty_tool MODULE EXCLUDE_FROM_ALL programs/empty_tool.cpp)

set_target_properties(bench_launch bench_session bench_counter_tool bench_doubled_tool bench_empty_tool
  PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)

add_executable(bench_make_profiles EXCLUDE_FROM_ALL programs/make_profiles.cpp)
kstat_configure(bench_make_profiles)
target_link_libraries(bench_make_profiles PRIVATE kstat_store)
