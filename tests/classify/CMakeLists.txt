kstat_add_tests(classify kstat_rows)
