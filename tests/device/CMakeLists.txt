kstat_add_tests(device kstat_fuzzing)
