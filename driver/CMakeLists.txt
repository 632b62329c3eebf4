metarel_library(driver)
target_compile_definitions(metarel_driver PUBLIC METAREL_VERSION="${PROJECT_VERSION}")
target_link_libraries(metarel_driver PRIVATE archive_headers llvm_headers PUBLIC
  metarel_analysis metarel_facts metarel_model metarel_runner metarel_monitor metarel_extractor metarel_config
  metarel_report metarel_export)
# Every result passes through it several times.
set_source_files_properties(storage/serialise.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
