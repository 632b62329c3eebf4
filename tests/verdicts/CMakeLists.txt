add_test(NAME verdicts WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND Python3::Interpreter -B -m unittest tests.verdicts.test_verdicts)
set_tests_properties(verdicts PROPERTIES TIMEOUT 600 ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
