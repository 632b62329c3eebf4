cmake_minimum_required(VERSION 3.25)
project(metarel VERSION 0.1.0
  DESCRIPTION "Finds and checks metamorphic relations of numeric C and C++ code"
  LANGUAGES C CXX)

option(METAREL_TESTS "Build the tests and the benchmarks" OFF)
option(METAREL_WERROR "Treat warnings in the source as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# Each uses only those before it. scripts/layers.py reads this list, and holds the includes to it.
set(layers
  core
  engine laws harness
  extractor facts kernels model
  runner monitor analysis config report export driver cli)
foreach(folder ${layers} packaging)
  add_subdirectory(${folder})
endforeach()

if(METAREL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
