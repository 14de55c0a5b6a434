# With no `api`, this is version 1.0 of Spack's package API, which Spack 0.23 and 1.x both read. Version 2 would need
# another path, and so break `spack repo add packaging/spack`.
repo:
  namespace: kstat
