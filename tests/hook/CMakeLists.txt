kstat_add_tests(hook)
