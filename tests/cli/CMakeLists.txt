# These run the program as a user does.
foreach(topic analysis cache corpus documents scale settings usage)
  add_test(NAME cli.${topic} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Python3::Interpreter -B -m unittest tests.cli.test_${topic})
  set_tests_properties(cli.${topic} PROPERTIES TIMEOUT 900 ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
endforeach()
