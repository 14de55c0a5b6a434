kstat_add_part(check USES diff)
