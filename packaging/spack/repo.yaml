# With no `api`, this is version 1.0 of Spack's package API, which Spack 1.x reads. Version 2 would need
# another path, and so break `spack repo add packaging/spack`.
repo:
  namespace: kstat
