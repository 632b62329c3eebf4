# Stands in for the runner, so that relations and their analysis are tested without LLVM.
add_library(test_functions STATIC plain_function.cpp)
target_link_libraries(test_functions PUBLIC test_support metarel_laws)
target_precompile_headers(test_functions REUSE_FROM test_support)

metarel_test(laws SOURCES binding_test.cpp inputs_test.cpp notation_test.cpp verdict_test.cpp
  LINKS test_functions metarel_analysis metarel_report)
