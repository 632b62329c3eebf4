metarel_test(export SOURCES export_test.cpp LINKS metarel_analysis metarel_export metarel_laws)
