kstat_add_tests(gpu kstat_fuzzing)
