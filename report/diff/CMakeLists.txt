kstat_add_part(diff USES list)
