kstat_add_part(model/summary USES rows)
