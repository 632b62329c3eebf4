target_sources(metarel_extractor PRIVATE
  build_graph.cpp graph_analysis.cpp inliner.cpp library_models.cpp memory_lowering.cpp
  memory_objects.cpp normalised_copy.cpp operations.cpp recursion.cpp statement_graph.cpp
  wrapper.cpp)
