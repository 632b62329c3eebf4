metarel_library(kernels
  features.cpp gram.cpp graphlet.cpp kernel.cpp labelled_graph.cpp node_path.cpp random_walk.cpp
  value_facts.cpp weisfeiler_lehman.cpp)
target_link_libraries(metarel_kernels PUBLIC metarel_core PRIVATE TBB::tbb)
