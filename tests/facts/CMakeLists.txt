metarel_test(facts SOURCES facts_test.cpp traits_test.cpp LINKS metarel_facts test_compiled)
