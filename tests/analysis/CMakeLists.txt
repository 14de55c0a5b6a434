kstat_add_tests(analysis kstat_views)
