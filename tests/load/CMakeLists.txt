kstat_add_tests(load)
