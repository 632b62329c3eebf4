metarel_library(cli EXCEPT main.cpp)
target_compile_definitions(metarel_cli PRIVATE METAREL_VERSION="${PROJECT_VERSION}")
target_link_libraries(metarel_cli PUBLIC metarel_core PRIVATE
  metarel_relations metarel_analysis metarel_facts metarel_kernels metarel_model metarel_extractor
  metarel_runner metarel_config metarel_report metarel_export CLI11::CLI11 cereal::cereal)
# This code only joins the parts, so the time to compile it matters more than its own speed.
target_compile_options(metarel_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(storage/serialise.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(metarel main.cpp)
target_link_libraries(metarel PRIVATE metarel_cli metarel_options fmt::fmt)
set_target_properties(metarel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
