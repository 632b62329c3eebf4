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
  set_property(GLOBAL APPEND PROPERTY test_programs ${name})
endfunction()

# metarel_program_test(NAME MODULE) gives CTest the unittest module or class tests.MODULE.
function(metarel_program_test name module)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND Python3::Interpreter -B -m unittest tests.${module})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT "METAREL=$<TARGET_FILE:metarel>;METAREL_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

# metarel_class_tests(FOLDER MODULE) gives CTest each class of a slow module, to run side by side.
function(metarel_class_tests folder module)
  execute_process(WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${Python3_EXECUTABLE} -B -c
    "import unittest, tests.${module} as module
suites = unittest.defaultTestLoader.loadTestsFromModule(module)
print(*{type(test).__name__ for suite in suites for test in suite}, sep=';', end='')"
    OUTPUT_VARIABLE classes COMMAND_ERROR_IS_FATAL ANY)
  list(SORT classes)
  foreach(class ${classes})
    metarel_program_test(${folder}.${class} ${module}.${class})
  endforeach()
endfunction()

# Each FOLDER/test_TOPIC.py is the test FOLDER.TOPIC, so that none can be forgotten.
set(by_class export.test_programs packaging.test_installed)
set(for_release_check findings.test_boost packaging.test_slurm)
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.py)
foreach(file ${modules})
  string(REGEX MATCH "(.*)/test_(.*)\\.py" matched ${file})
  set(module ${CMAKE_MATCH_1}.test_${CMAKE_MATCH_2})
  if(module IN_LIST by_class)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    metarel_class_tests(${CMAKE_MATCH_1} ${module})
  elseif(CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
    metarel_program_test(${CMAKE_MATCH_1} ${module})
  elseif(NOT module IN_LIST for_release_check)
    metarel_program_test(${CMAKE_MATCH_1}.${CMAKE_MATCH_2} ${module})
  endif()
endforeach()
# scripts/run may link the program again, which no other test can then be using.
set_tests_properties(manual PROPERTIES RUN_SERIAL ON)

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE /CMakeLists.txt "")
list(REMOVE_ITEM folders sanitized)
foreach(folder ${folders} sanitized)
  add_subdirectory(${folder})
endforeach()
