#include "extractor/snapshot/bitcode.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/raw_ostream.h>

namespace metarel::extractor {

std::string bitcode_of(const Unit& unit) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(unit.module(), stream, /*ShouldPreserveUseListOrder=*/true);
  return bytes;
}

} // namespace metarel::extractor
