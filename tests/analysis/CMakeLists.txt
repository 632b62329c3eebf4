metarel_test(analysis SOURCES discovery_test.cpp examined.cpp findings_test.cpp
  LINKS metarel_analysis test_functions)

add_test(NAME analysis.mutation WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND Python3::Interpreter -B -m unittest tests.analysis.test_mutation)
set_tests_properties(analysis.mutation PROPERTIES TIMEOUT 600 ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
