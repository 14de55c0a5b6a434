# As a bundled Kokkos does, this has a project of its own, and a configuration header that exists only in the build.
project(kokkos LANGUAGES CXX)
file(COPY /usr/include/trilinos/KokkosCore_config.h DESTINATION .)
add_library(kokkos INTERFACE)
target_include_directories(kokkos SYSTEM INTERFACE "${PROJECT_BINARY_DIR}" /usr/include/trilinos)
target_link_libraries(kokkos INTERFACE trilinos_kokkoscore)
