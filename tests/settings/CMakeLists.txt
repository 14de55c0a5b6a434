kstat_add_tests(settings)
