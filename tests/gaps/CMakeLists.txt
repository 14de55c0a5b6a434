kstat_add_tests(gaps kstat_driving)
