kstat_add_tests(tune kstat_tune)
