# Apart from the rest, so that little is built to run it under the sanitizers.
kstat_add_tests(gpu_damage kstat_fuzzing)
target_compile_definitions(gpu_damage_tests PRIVATE KSTAT_TOOLCHAINS="${KSTAT_TEST_TOOLCHAINS}")
