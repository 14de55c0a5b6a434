kstat_add_part(html)
target_link_libraries(kstat_html PUBLIC kstat_views PRIVATE fmt::fmt)

file(GLOB files CONFIGURE_DEPENDS page/*.css page/*.js)
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  list(APPEND entries "${name}=${file}")
endforeach()

find_file(KSTAT_CHART_JS NAMES chart.umd.min.js chart.umd.js chart.min.js
  PATHS ${CMAKE_SYSTEM_PREFIX_PATH} ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/javascript/chart.js
  DOC "Chart.js 3 or 4 as one script, which draws the charts of HTML pages")
if(KSTAT_CHART_JS)
  list(APPEND files "${KSTAT_CHART_JS}")
  list(APPEND entries "chart-library=${KSTAT_CHART_JS}")
else()
  message(STATUS "kstat: no Chart.js, so HTML pages will have no charts; see KSTAT_CHART_JS in docs/install.md")
endif()

set(embed "${PROJECT_SOURCE_DIR}/cmake/KstatEmbed.cmake")
add_custom_command(OUTPUT assets.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${entries}" -DOUTPUT=assets.cpp -P "${embed}"
  DEPENDS ${files} "${embed}"
  VERBATIM)
target_sources(kstat_html PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
