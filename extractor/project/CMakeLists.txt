target_sources(metarel_extractor PRIVATE
  constants.cpp content_hasher.cpp listing.cpp paths.cpp project.cpp unit.cpp
  compile/compiler_pool.cpp compile/completion.cpp compile/file_set.cpp compile/includers.cpp
  compile/instantiate.cpp
  compile/instantiation_probes.cpp compile/loading.cpp compile/source_compiler.cpp
  compile/unity_files.cpp compile/work_list.cpp
  input/command_line.cpp input/compilation_database.cpp input/flags.cpp input/header_search.cpp
  input/inputs.cpp input/ir_input.cpp input/ownership.cpp input/unity_source.cpp
  link/compiled_file.cpp link/library_names.cpp link/link_plan.cpp link/linking.cpp
  link/module_reading.cpp link/use_graph.cpp
  plain/floating_point.cpp plain/instrumentation.cpp plain/plain_code.cpp
  plain/signed_arithmetic.cpp
  text/comments.cpp text/sketch.cpp text/source_tokens.cpp)
set_source_files_properties(compile/compiler_pool.cpp TARGET_DIRECTORY metarel_extractor PROPERTIES
  COMPILE_DEFINITIONS METAREL_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
