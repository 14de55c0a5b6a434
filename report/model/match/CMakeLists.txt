kstat_add_part(model/match USES members)
