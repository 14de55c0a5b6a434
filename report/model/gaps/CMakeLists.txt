kstat_add_part(model/gaps USES profile render)
