add_library(${name} OBJECT "${source}")
