kstat_add_part(costs USES csv rows)
