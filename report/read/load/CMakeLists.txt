kstat_add_part(read/load USES binary csv match)
