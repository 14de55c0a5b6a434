kstat_add_part(model/columns USES rows)
