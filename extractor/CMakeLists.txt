file(GLOB_RECURSE plugins RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS frontend/*.cpp plugin/*.cpp)
metarel_library(extractor EXCEPT ${plugins} APART graph signature)
llvm_map_components_to_libnames(extractor_llvm
  analysis bitreader bitwriter core demangle instcombine ipo irreader linker object passes
  scalaropts support targetparser transformutils)
target_link_libraries(metarel_extractor PUBLIC metarel_core metarel_laws
  PRIVATE archive_headers llvm_headers ${CLANG_LEX_LIBRARY} ${CLANG_BASIC_LIBRARY} ${extractor_llvm})
target_compile_definitions(metarel_extractor PRIVATE
  METAREL_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang")

add_subdirectory(frontend)
metarel_embed(metarel_extractor frontend ${CMAKE_CURRENT_BINARY_DIR}/frontend/metarel_frontend.so)
add_dependencies(metarel_extractor metarel_frontend)

add_subdirectory(plugin)
