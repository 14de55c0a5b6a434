kstat_add_tests(store)
