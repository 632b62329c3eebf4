metarel_library(driver)
target_compile_definitions(metarel_driver PUBLIC METAREL_VERSION="${PROJECT_VERSION}")
target_link_libraries(metarel_driver PRIVATE cereal::cereal PUBLIC
  metarel_analysis metarel_facts metarel_model metarel_runner metarel_extractor metarel_config
  metarel_report metarel_export)
target_include_directories(metarel_driver SYSTEM PRIVATE ${PFR_INCLUDE_DIR})
# Every result passes through it several times.
set_source_files_properties(storage/serialise.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
