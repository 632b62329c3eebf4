foreach(case Files AddTests GnuParallel)
  metarel_program_test(packaging.${case} packaging.test_installed.${case})
  set_property(TEST packaging.${case} APPEND PROPERTY ENVIRONMENT METAREL_BUILD=${PROJECT_BINARY_DIR})
endforeach()
