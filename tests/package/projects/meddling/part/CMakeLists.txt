file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/late_flag.h" "#ifndef SET_LATE\n#error\n#endif\n")
add_library(part OBJECT ../../hooked.cxx)
target_compile_options(part PRIVATE -include "${CMAKE_CURRENT_BINARY_DIR}/late_flag.h")
