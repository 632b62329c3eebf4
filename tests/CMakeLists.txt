find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

add_library(test_support STATIC support/scratch_folder.cpp support/shell.cpp)
target_link_libraries(test_support PUBLIC
  metarel_core fmt::fmt GTest::gmock GTest::gtest_main rapidcheck)
# Tests compile much faster without optimisation, and spend their time in the product anyway.
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(test_support PUBLIC METAREL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support PRIVATE
  <gmock/gmock.h> <gtest/gtest.h> <fmt/format.h> <filesystem> <cmath>)

# metarel_test(NAME SOURCES ... LINKS ...) builds NAME_tests, and gives CTest each of its cases.
function(metarel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LINKS")
  add_executable(${name}_tests ${test_SOURCES})
  target_link_libraries(${name}_tests PRIVATE test_support ${test_LINKS})
  metarel_unite(${name}_tests)
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# metarel_program_test(NAME MODULE) gives CTest the unittest module tests.MODULE, which runs the program.
function(metarel_program_test name module)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Python3::Interpreter -B -m unittest tests.${module})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT METAREL=$<TARGET_FILE:metarel>)
endfunction()

foreach(folder core relations analysis facts kernels model project signature graph runner config
    report export driver cli verdicts gate findings manual packaging fuzz sanitized)
  add_subdirectory(${folder})
endforeach()

add_test(NAME generator WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND Python3::Interpreter -B -m unittest discover -s tests/generator -t .)
