kstat_add_part(setup USES tune)
