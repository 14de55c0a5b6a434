# kstat_add_check(NAME [TARGETS target…] [INPUTS file…] [ONLY kind…] [STEPS region…] [BASELINE file] [BUDGET file]
#                 [MAX_CLOSURE_SIZE bytes] [MAX_REGISTERS count] [MAX_STACK bytes] [MAX_CODE_GROWTH percent]
#                 [RULES name] [ARCH name] [ALLOW_NEW] [RESOURCES] [STRICT])
#
# Adds a test that runs `kstat check` with the project's kstat.toml and kstat.lock. It checks the targets' files and the
# inputs, or else the project's build folder. A relative path starts from the current source folder.
function(kstat_add_check name)
  set(switches ALLOW_NEW RESOURCES STRICT)
  set(single_values MAX_CLOSURE_SIZE MAX_REGISTERS MAX_STACK MAX_CODE_GROWTH BASELINE BUDGET RULES ARCH)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${switches}" "${single_values}" "TARGETS;INPUTS;ONLY;STEPS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "kstat_add_check(${name}): needs a keyword before each value, and a value after each keyword; "
      "check '${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}'")
  endif()
  if(NOT TARGET kstat::kstat)
    message(FATAL_ERROR "kstat_add_check(${name}): needs the kstat command; set KSTAT_BUILD_TOOLS=ON")
  endif()
  _kstat_find_project(project_folder)

  set(words "")
  foreach(target IN LISTS arg_TARGETS)
    list(APPEND words "$<TARGET_FILE:${target}>")
  endforeach()
  foreach(input IN LISTS arg_INPUTS)
    get_filename_component(input "${input}" ABSOLUTE)
    list(APPEND words "${input}")
  endforeach()
  # The inputs in kstat.toml may be of another build than this one.
  if(words STREQUAL "")
    get_directory_property(words DIRECTORY "${project_folder}" BINARY_DIR)
  endif()

  set(files BASELINE BUDGET)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${arg_RULES}" AND NOT IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${arg_RULES}")
    list(APPEND files RULES)
  endif()
  foreach(keyword IN LISTS files)
    if(DEFINED arg_${keyword})
      get_filename_component(arg_${keyword} "${arg_${keyword}}" ABSOLUTE)
    endif()
  endforeach()
  string(REPLACE ";" "," arg_ONLY "${arg_ONLY}")

  foreach(keyword IN LISTS single_values switches ITEMS ONLY STEPS)
    string(TOLOWER "--${keyword}" option)
    string(REPLACE "_" "-" option "${option}")
    list(FIND switches ${keyword} switch_index)
    if(switch_index EQUAL -1)
      foreach(value IN LISTS arg_${keyword})
        list(APPEND words "${option}" "${value}")
      endforeach()
    elseif(arg_${keyword})
      list(APPEND words "${option}")
    endif()
  endforeach()
  add_test(NAME ${name} COMMAND kstat::kstat check ${words} WORKING_DIRECTORY "${project_folder}")
endfunction()

# Sets `result` to the nearest source folder of the build that has a kstat.toml or kstat.lock, or else to the top one.
# kstat's own search is not enough: it looks upwards only in a git repository.
function(_kstat_find_project result)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  get_directory_property(parent PARENT_DIRECTORY)
  while(parent AND NOT EXISTS "${folder}/kstat.toml" AND NOT EXISTS "${folder}/kstat.lock")
    set(folder "${parent}")
    get_directory_property(parent DIRECTORY "${folder}" PARENT_DIRECTORY)
  endwhile()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
