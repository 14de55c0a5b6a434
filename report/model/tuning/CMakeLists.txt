kstat_add_part(model/tuning USES rows)
