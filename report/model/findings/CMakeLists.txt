kstat_add_part(model/findings USES rows)
