kstat_add_part(explain USES lint tune)
