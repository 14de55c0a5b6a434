kstat_add_tests(gpu)
