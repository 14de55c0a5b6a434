project(inner CXX)
add_library(inner OBJECT "${source}")
