# The command as it is built where there is no Chart.js. Its own assets come before those of the library.
add_executable(kstat_without_charts "$<TARGET_OBJECTS:kstat_command>")
add_dependencies(kstat_without_charts kstat_command)
kstat_configure(kstat_without_charts)
kstat_embed_page(kstat_without_charts "")
target_link_libraries(kstat_without_charts PRIVATE kstat_cli)

kstat_add_tests(html)
add_dependencies(html_tests kstat_without_charts simulation)
target_compile_definitions(html_tests PRIVATE "KSTAT_WITHOUT_CHARTS=\"$<TARGET_FILE:kstat_without_charts>\"")
