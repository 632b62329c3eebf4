metarel_library(cli
  command_line.cpp flag_values.cpp
  commands/analysis.cpp commands/evaluate.cpp commands/export.cpp commands/graph.cpp
  commands/label.cpp commands/merge.cpp commands/relations.cpp commands/train.cpp
  console/destinations.cpp console/publish.cpp console/streams.cpp
  corpus/corpora.cpp corpus/corpus_code.cpp corpus/corpus_shards.cpp corpus/corpus_writer.cpp
  corpus/kinship.cpp corpus/shard_file.cpp corpus/source_corpus.cpp
  pipeline/baseline_audit.cpp pipeline/batch_analysis.cpp pipeline/checked_run.cpp
  pipeline/prediction.cpp
  pipeline/preparation.cpp pipeline/project_analysis.cpp pipeline/selection.cpp
  pipeline/session.cpp pipeline/shards.cpp pipeline/sweep.cpp
  storage/cache.cpp storage/relocation.cpp storage/result_cache.cpp storage/serialise.cpp
  storage/stored_run.cpp storage/temporary_folder.cpp)
target_compile_definitions(metarel_cli PRIVATE METAREL_VERSION="${PROJECT_VERSION}")
target_link_libraries(metarel_cli PUBLIC metarel_core PRIVATE
  metarel_relations metarel_analysis metarel_facts metarel_kernels metarel_model metarel_extractor
  metarel_runner metarel_config metarel_report metarel_gtest CLI11::CLI11 cereal::cereal)
target_precompile_headers(metarel_cli PRIVATE
  <fmt/format.h> <algorithm> <filesystem> <functional> <map> <memory> <mutex> <set> <span> <sstream>)
# This code only joins the parts, so the time to compile it matters more than its own speed.
target_compile_options(metarel_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(storage/serialise.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(metarel main.cpp)
target_link_libraries(metarel PRIVATE metarel_cli metarel_options fmt::fmt)
set_target_properties(metarel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
