metarel_test(analysis SOURCES discovery_test.cpp examined.cpp findings_test.cpp
  LINKS metarel_analysis metarel_report test_functions)
