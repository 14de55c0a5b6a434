kstat_add_tests(explain)
