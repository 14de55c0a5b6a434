kstat_add_tests(render kstat_render)
