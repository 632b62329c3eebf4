metarel_library(report)
target_link_libraries(metarel_report
  PUBLIC metarel_core metarel_laws
  PRIVATE llvm_headers LLVMSupport nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# LLVM asserts that a JSON document is finished, which it is not once a write has failed.
target_compile_definitions(metarel_report PRIVATE NDEBUG)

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
