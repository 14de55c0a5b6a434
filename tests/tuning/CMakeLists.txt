kstat_add_tests(tuning kstat_tuning)
