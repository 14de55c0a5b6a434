# All that kstat needs to be built without root. See docs/install.md.
name: kstat
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake >=3.20
  - ninja
  - cli11
  - elfutils
  - fmt
  - icu
  - libboost-headers
  - libcapstone
  - libsqlite
  - lz4-c
  - nlohmann_json
  - tomlplusplus
  - zlib
  - zstd
  # For the bridges.
  - cuda-nvtx-dev
  - ittapi-static
  - tracy-profiler-client 0.13.*  # The version that the tests use.
