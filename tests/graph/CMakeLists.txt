metarel_test(graph SOURCES graph_test.cpp LINKS test_compiled)
target_compile_definitions(graph_tests PRIVATE
  LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}" METAREL_PLUGIN="$<TARGET_FILE:metarel_plugin>")
add_dependencies(graph_tests metarel_plugin)

add_library(test_compiled STATIC compiled.cpp)
target_link_libraries(test_compiled PUBLIC test_support metarel_extractor)
