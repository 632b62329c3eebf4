metarel_library(extractor)
llvm_map_components_to_libnames(extractor_llvm
  analysis bitreader bitwriter core demangle instcombine ipo irreader linker object passes
  scalaropts support targetparser transformutils)
target_link_libraries(metarel_extractor PUBLIC metarel_core PRIVATE llvm_headers ${extractor_llvm})
target_precompile_headers(metarel_extractor PRIVATE
  <llvm/IR/Constants.h> <llvm/IR/DebugInfo.h> <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/InstIterator.h> <llvm/IR/Instructions.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h> <fmt/format.h> <filesystem> <map> <set>)

add_subdirectory(project)
add_subdirectory(signature)
add_subdirectory(snapshot)
add_subdirectory(graph)
add_subdirectory(plugin)
