kstat_add_part(model/members USES rows)
