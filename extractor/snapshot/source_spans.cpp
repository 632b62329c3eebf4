#include "extractor/snapshot/source_spans.h"

#include "core/paths.h"
#include "extractor/project/names/listing.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace metarel::extractor {

std::vector<SourceSpan> spans_reached(const llvm::Module& module, const Function& function) {
  llvm::SetVector<const llvm::Constant*> reached;
  const auto follow = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operand_values()) {
      if (llvm::isa_and_present<llvm::Constant>(operand) &&
          !llvm::isa<llvm::ConstantData>(operand)) {
        reached.insert(llvm::cast<llvm::Constant>(operand));
      }
    }
  };
  if (const llvm::Function* start = module.getFunction(function.called())) {
    reached.insert(start);
  }

  llvm::MapVector<const llvm::DISubprogram*, unsigned> last_lines;
  // The list grows on the way.
  for (std::size_t next = 0; next < reached.size();) {
    const auto* value = reached[next++];
    const auto* code = llvm::dyn_cast<llvm::Function>(value);
    if (code == nullptr) {
      follow(*value);
      continue;
    }
    for (const llvm::Instruction& instruction : llvm::instructions(*code)) {
      follow(instruction);
      if (const llvm::DILocation* place = instruction.getDebugLoc().get()) {
        unsigned& last_line = last_lines[place->getScope()->getSubprogram()];
        last_line = std::max(last_line, place->getLine());
      }
    }
  }

  std::vector<SourceSpan> spans;
  llvm::DenseMap<const llvm::DIFile*, std::string> names;
  for (const auto& [definition, last_line] : last_lines) {
    if (const llvm::DIFile* file = definition->getFile();
        file != nullptr && file->getFilename() != added_file) {
      std::string& name = names[file];
      if (name.empty()) {
        name = shown_path_of(path_of(*file));
      }
      spans.push_back({name, definition->getLine(), std::max(last_line, definition->getLine())});
    }
  }
  return spans;
}

} // namespace metarel::extractor
