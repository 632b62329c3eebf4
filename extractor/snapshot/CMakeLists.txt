target_sources(metarel_extractor PRIVATE bitcode.cpp source_spans.cpp)
