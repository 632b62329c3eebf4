target_sources(metarel_extractor PRIVATE infer.cpp prototype.cpp source_type.cpp)
