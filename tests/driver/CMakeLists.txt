metarel_test(driver SOURCES driver_test.cpp LINKS metarel_driver)
