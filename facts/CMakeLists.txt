metarel_library(facts graph_index.cpp slice.cpp view.cpp)
target_link_libraries(metarel_facts PUBLIC metarel_core)
