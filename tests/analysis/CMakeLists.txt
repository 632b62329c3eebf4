metarel_test(analysis SOURCES discovery_test.cpp examined.cpp findings_test.cpp
  LINKS metarel_analysis test_functions)

metarel_program_test(analysis.mutation analysis.test_mutation)
set_tests_properties(analysis.mutation PROPERTIES TIMEOUT 600)
