kstat_add_tests(model kstat_rows)
