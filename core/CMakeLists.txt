metarel_library(core
  descriptor.cpp files.cpp number.cpp program_graph.cpp results.cpp signature.cpp text.cpp)
