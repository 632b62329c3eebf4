metarel_library(core
  descriptor.cpp files.cpp number.cpp program_graph.cpp results.cpp signature.cpp
  source_text.cpp text.cpp transient_path.cpp)
