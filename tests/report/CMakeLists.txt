metarel_test(report
  SOURCES documents_test.cpp json_test.cpp reasons_test.cpp sample_run.cpp terminal_test.cpp
  LINKS metarel_report)
set_source_files_properties(documents_test.cpp PROPERTIES
  COMPILE_DEFINITIONS METAREL_NPM_DIR="${CMAKE_CURRENT_BINARY_DIR}/npm")
