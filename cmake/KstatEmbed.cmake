# Run as a script. Writes the C++ file OUTPUT, which defines kstat::html::asset for FILES, a list of NAME=PATH.
set(arrays "")
set(lookups "")
set(index 0)
foreach(entry IN LISTS FILES)
  string(REGEX MATCH "^([^=]+)=(.*)$" entry "${entry}")
  set(name "${CMAKE_MATCH_1}")
  set(path "${CMAKE_MATCH_2}")
  file(READ "${path}" text)
  if(text MATCHES "</[Ss][Cc][Rr][Ii][Pp][Tt]|<!--")
    message(FATAL_ERROR "${path} holds '${CMAKE_MATCH_0}', and so cannot stand inside a page's script element")
  endif()
  # Numbers, since compilers limit the length of a string literal.
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "const unsigned char file_${index}[] = {${bytes}};\n")
  string(APPEND lookups
    "  if (name == \"${name}\") return {reinterpret_cast<const char*>(file_${index}), sizeof file_${index}};\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"html/asset.hpp\"\n\nnamespace {\n${arrays}}\n\n"
  "std::string_view kstat::html::asset(std::string_view name) {\n${lookups}  return {};\n}\n")
