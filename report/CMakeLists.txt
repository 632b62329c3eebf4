metarel_library(report
  catalogue.cpp evaluation.cpp markdown.cpp mutation_report.cpp run_view.cpp sarif.cpp summary.cpp
  common/diagnostics.cpp common/json_writer.cpp common/line_hashes.cpp common/sources.cpp
  common/summary_json.cpp common/unicode.cpp common/wording.cpp
  graph/document.cpp graph/graphviz.cpp graph/reading.cpp
  html/function_data.cpp html/page.cpp html/run_page.cpp
  json/read.cpp json/write.cpp
  terminal/closing.cpp terminal/console.cpp terminal/findings.cpp terminal/functions.cpp
  terminal/progress.cpp terminal/run.cpp)
target_link_libraries(metarel_report
  PUBLIC metarel_core metarel_relations
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_precompile_headers(metarel_report PRIVATE
  <fmt/core.h> <algorithm> <cmath> <filesystem> <functional> <map> <optional> <span> <vector>)

# Graphviz is loaded when it is needed, by the name under which its library is installed.
list(GET gvc_LINK_LIBRARIES 0 graphviz_library)
file(REAL_PATH ${graphviz_library} graphviz_library)
string(REGEX MATCH "libgvc\\.so(\\.[0-9]+)?" graphviz_library ${graphviz_library})
target_include_directories(metarel_report SYSTEM PRIVATE ${gvc_INCLUDE_DIRS})
target_compile_definitions(metarel_report PRIVATE
  METAREL_GRAPHVIZ_LIBRARY="${graphviz_library}" METAREL_VERSION="${PROJECT_VERSION}")

metarel_embed(metarel_report page_frame html/assets/page.html)
metarel_embed(metarel_report page_style html/assets/style.css)
foreach(script choices dom evaluation findings function graph matrix overview router source table)
  metarel_embed(metarel_report page_${script} html/assets/${script}.js)
endforeach()

add_subdirectory(gtest)
