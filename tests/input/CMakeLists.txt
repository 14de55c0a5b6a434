kstat_add_tests(input kstat_load)
