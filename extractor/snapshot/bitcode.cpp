#include "extractor/snapshot/bitcode.h"

#include "extractor/project/link/adapter_marks.h"
#include "extractor/project/names/listing.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

namespace metarel::extractor {

std::string bitcode_of(const Unit& unit) {
  llvm::Module& module = unit.module();
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) {
      function.setMetadata(support_mark, llvm::MDNode::get(module.getContext(), {}));
    }
  }
  for (const Function& listed : unit.functions()) {
    llvm::Function& function = *module.getFunction(listed.symbol);
    if (listed.adapter) {
      mark_adapter(function, *listed.adapter);
    }
    function.setMetadata(support_mark, nullptr);
    function.setMetadata(listed_mark, llvm::MDNode::get(module.getContext(), {}));
  }
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(module, stream, /*ShouldPreserveUseListOrder=*/true);
  return bytes;
}

} // namespace metarel::extractor
