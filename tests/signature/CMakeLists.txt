metarel_test(signature
  SOURCES inference_test.cpp source.cpp summary.cpp
  LINKS metarel_config metarel_extractor)
