# Joins export/support/relation.h, and all of the engine that it needs, into the one C++14 text that
# exported tests carry: the standard includes, a blank line, and the namespace `mr`.
cmake_minimum_required(VERSION 3.25)

# Appends the file to `code`, after the headers that it includes.
function(carry file)
  if(file IN_LIST files OR NOT EXISTS ${ROOT}/${file})
    return()
  endif()
  list(APPEND files ${file})
  file(READ ${ROOT}/${file} text)
  string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
  list(TRANSFORM includes REPLACE ".*\"" "")
  foreach(include ${includes})
    carry(${include})
  endforeach()
  string(APPEND code "\n${text}")
  return(PROPAGATE files code)
endfunction()

carry(export/support/optional.h)
carry(export/support/relation.h)
while(NOT files STREQUAL before)
  set(before ${files})
  list(TRANSFORM before REPLACE "\\.h$" ".cpp" OUTPUT_VARIABLE sources)
  foreach(source ${sources})
    carry(${source})
  endforeach()
endwhile()

string(REGEX MATCHALL "#include <[^>]+>" includes "${code}")
list(REMOVE_DUPLICATES includes)
list(REMOVE_ITEM includes "#include <optional>" "#include <string_view>")
list(SORT includes)
list(JOIN includes "\n" includes)

# The frames of the files, their comments, and what C++14 lacks.
foreach(line "#pragma once" "#include" "(using |} // )?namespace metarel" " *//"
    "[^\n]*operator(==|<=>)[^\n]*= default;")
  string(REGEX REPLACE "\n${line}[^\n]*" "" code "${code}")
endforeach()
string(REGEX REPLACE "\\[\\[nodiscard\\]\\] | *///<[^\n]*" "" code "${code}")
string(REPLACE "std::optional" "Optional" code "${code}")
string(REPLACE "std::string_view" "std::string" code "${code}")
string(REGEX REPLACE "\n\n+" "\n\n" code "${code}")
file(WRITE ${OUTPUT} "${includes}\n\nnamespace mr {${code}} // namespace mr\n")
