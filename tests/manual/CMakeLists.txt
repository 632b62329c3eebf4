metarel_program_test(manual manual.test_manual)
# scripts/run may link the program again, which no other test can then be using.
set_tests_properties(manual PROPERTIES RUN_SERIAL ON)
