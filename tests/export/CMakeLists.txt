metarel_test(export SOURCES export_test.cpp LINKS metarel_analysis metarel_export metarel_relations)

# These export with the program, then compile and run what it wrote.
foreach(case CFunctions CppFunctions HeaderOnly MacroNames StatedAndViolated)
  metarel_program_test(export.${case} export.test_programs.${case})
  set_tests_properties(export.${case} PROPERTIES TIMEOUT 600)
endforeach()
