kstat_add_tests(package)
