# A user's project, as it was written against the first release. It is never changed.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C CXX)
find_package(kstat 0.1 REQUIRED)
enable_testing()

add_library(steering STATIC steering.c)
target_link_libraries(steering PRIVATE kstat::headers)

add_executable(consumer consumer.cpp)
target_compile_features(consumer PRIVATE cxx_std_17)
target_include_directories(consumer SYSTEM PRIVATE /usr/include/trilinos)
target_link_libraries(consumer PRIVATE steering kstat::hook kstat::reflect kstat::library trilinos_kokkoscore)

kstat_add_check(within TARGETS consumer MAX_CLOSURE_SIZE 1000 RULES cuda)
kstat_add_check(beyond TARGETS consumer BUDGET ../format-1/budget.csv)
set_tests_properties(beyond PROPERTIES PASS_REGULAR_EXPRESSION "Failed: 1 of 2 kernels")
