kstat_add_tests(manual)
add_dependencies(manual_tests simulation)
