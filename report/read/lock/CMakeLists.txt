kstat_add_part(read/lock USES csv rows)
