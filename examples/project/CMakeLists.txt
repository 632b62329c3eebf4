cmake_minimum_required(VERSION 3.20)
project(signals C)

add_library(signals src/level.c src/sums.c)
target_include_directories(signals PUBLIC include)
target_link_libraries(signals PRIVATE m)

enable_testing()
find_package(metarel REQUIRED)
# With -DMETAREL_SINCE=HEAD, these guard what has changed since that revision.
metarel_add_tests(signals)
metarel_add_tests(signals NAME metarel.signals.mutants MIN_SCORE 70%)
