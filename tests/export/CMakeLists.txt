metarel_test(export SOURCES export_test.cpp LINKS metarel_gtest metarel_relations)

# These export with the program, then compile and run what it wrote.
foreach(case CFunctions CppFunctions HeaderOnly StatedAndViolated)
  add_test(NAME export.${case} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Python3::Interpreter -B -m unittest tests.export.test_programs.${case})
  set_tests_properties(export.${case} PROPERTIES TIMEOUT 600 ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
endforeach()
