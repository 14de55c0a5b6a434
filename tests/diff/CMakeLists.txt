kstat_add_tests(diff kstat_match)
