target_sources(metarel_extractor PRIVATE
  compiler_pool.cpp constants.cpp content_hasher.cpp flags.cpp listing.cpp paths.cpp project.cpp unit.cpp)
set_source_files_properties(compiler_pool.cpp TARGET_DIRECTORY metarel_extractor PROPERTIES
  COMPILE_DEFINITIONS METAREL_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")
