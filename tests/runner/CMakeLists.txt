metarel_test(runner
  SOURCES sandboxed.cpp mutants_test.cpp process_pool_test.cpp unruly_test.cpp
  LINKS metarel_runner)
