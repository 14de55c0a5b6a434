kstat_add_part(tune USES columns run)
