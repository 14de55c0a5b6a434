add_library(problem OBJECT ../../hooked.cxx)
