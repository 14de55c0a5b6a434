kstat_add_part(run USES frontend summary)
