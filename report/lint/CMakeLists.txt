kstat_add_part(lint USES columns frontend summary)
