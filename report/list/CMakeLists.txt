kstat_add_part(list USES html)
