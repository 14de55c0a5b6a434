kstat_add_part(study USES html)
