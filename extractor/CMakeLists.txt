metarel_library(extractor EXCEPT plugin/plugin.cpp)
llvm_map_components_to_libnames(extractor_llvm
  analysis bitreader bitwriter core demangle instcombine ipo irreader linker object passes
  scalaropts support targetparser transformutils)
target_link_libraries(metarel_extractor PUBLIC metarel_core PRIVATE llvm_headers ${extractor_llvm})
target_compile_definitions(metarel_extractor PRIVATE
  METAREL_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")

add_subdirectory(plugin)
