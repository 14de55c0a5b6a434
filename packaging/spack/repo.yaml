repo:
  namespace: kstat
