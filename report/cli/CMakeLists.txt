kstat_add_part(cli EXCEPT main.cpp)
