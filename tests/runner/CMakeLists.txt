metarel_test(runner
  SOURCES sandboxed.cpp bounds_test.cpp calling_test.cpp edits_test.cpp linking_test.cpp
    mutants_test.cpp process_pool_test.cpp unruly_test.cpp
  LINKS metarel_runner)
