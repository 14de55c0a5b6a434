kstat_add_part(steps USES columns costs frontend summary)
