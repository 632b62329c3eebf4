foreach(topic examples reported_bugs)
  add_test(NAME findings.${topic} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Python3::Interpreter -B -m unittest tests.findings.test_${topic})
  set_tests_properties(findings.${topic} PROPERTIES ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
endforeach()
