kstat_add_tests(check kstat_lock kstat_match)
