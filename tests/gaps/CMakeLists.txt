kstat_add_tests(gaps kstat_driving)
add_dependencies(gaps_tests simulation)
