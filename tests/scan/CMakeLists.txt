kstat_add_tests(scan kstat_fuzzing)
