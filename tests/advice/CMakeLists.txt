kstat_add_tests(advice kstat_explain)
