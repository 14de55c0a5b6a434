kstat_add_part(html USES explain steps)

# Compiles the files of the folder `page` into a target, and the chart library unless that is empty.
function(kstat_embed_page target chart_library)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/report/html/page/*.css"
    "${PROJECT_SOURCE_DIR}/report/html/page/*.js" "${PROJECT_SOURCE_DIR}/report/*/*.js")
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    list(APPEND entries "${name}=${file}")
  endforeach()
  if(chart_library)
    list(APPEND files "${chart_library}")
    list(APPEND entries "chart-library=${chart_library}")
  endif()
  set(embed "${PROJECT_SOURCE_DIR}/cmake/KstatEmbed.cmake")
  add_custom_command(OUTPUT assets.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${entries}" -DOUTPUT=assets.cpp -P "${embed}"
    DEPENDS ${files} "${embed}"
    VERBATIM)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
  # As an object of its own, it can be replaced by another target's.
  set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/assets.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

find_file(KSTAT_CHART_JS NAMES chart.umd.min.js chart.umd.js chart.min.js
  PATHS ${CMAKE_SYSTEM_PREFIX_PATH} ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/javascript/chart.js
  DOC "Chart.js 3 or 4 as one script, which draws the plots of HTML pages")
if(NOT KSTAT_CHART_JS)
  message(STATUS "kstat: no Chart.js, so HTML pages will have no plots; see KSTAT_CHART_JS in docs/install.md")
endif()
kstat_embed_page(kstat_html "${KSTAT_CHART_JS}")
