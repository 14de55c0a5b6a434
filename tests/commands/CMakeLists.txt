kstat_add_tests(commands)
