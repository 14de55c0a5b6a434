kstat_add_part(model/names USES classify)
