kstat_add_tests(html)
