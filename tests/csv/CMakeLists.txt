kstat_add_tests(csv kstat_cli)
