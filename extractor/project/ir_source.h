#pragma once

#include "core/source_text.h"
#include "extractor/exchange/messages.h"
#include "extractor/lexer/source_tokens.h"

namespace llvm {
class DISubprogram;
}

namespace metarel::extractor {

/// The source of an IR input. Its flags are unknown, so it has no AST and only its text is read.
/// A file that is gone reads as empty.
class IrSource {
public:
  explicit IrSource(const std::filesystem::path& file);

  /// The comment, and those sizes that the parameters' own brackets spell out.
  [[nodiscard]] Declared declaration_of(const llvm::DISubprogram& function) const;

private:
  SourceText text_;
  SourceTokens tokens_;
};

} // namespace metarel::extractor
