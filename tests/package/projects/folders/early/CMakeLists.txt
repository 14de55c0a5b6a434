add_library(early OBJECT "${source}")
return()
