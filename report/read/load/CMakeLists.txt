kstat_add_part(read/load USES binary lock match)
