metarel_test(core SOURCES files_test.cpp number_test.cpp text_test.cpp)
