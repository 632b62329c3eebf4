target_sources(metarel_extractor PRIVATE unit.cpp)
