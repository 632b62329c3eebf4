#include "extractor/project/ir_source.h"

#include "core/text.h"
#include "extractor/exchange/documentation.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace metarel::extractor {

IrSource::IrSource(const std::filesystem::path& file) : text_(file), tokens_(text_.text()) {
  while (tokens_.next().kind != SourceToken::Kind::end) {
  }
}

Declared IrSource::declaration_of(const llvm::DISubprogram& function) const {
  if (!text_.has_line(function.getLine()) || !text_.has_line(function.getScopeLine())) {
    return {};
  }
  const std::size_t start = text_.start_of(function.getLine());
  Declared declared{documentation_of(text_.text(), tokens_.comments(), start)};
  const std::string_view last_line = text_.line(function.getScopeLine());
  std::vector<llvm::StringRef> head;
  SourceTokens tokens(text_.text(), start);
  for (llvm::StringRef word = tokens.next().text;
       !word.empty() && word.data() < last_line.data() + last_line.size() &&
       (head.empty() || word != "{");
       word = tokens.next().text) {
    if (head.empty() ? word == function.getName().split('<').first
                     : !is_in_list(word, "const static restrict __restrict __restrict__")) {
      head.push_back(word);
    }
    if (const auto last = llvm::ArrayRef(head).take_back(4);
        last.size() == 4 && last[1] == "[" && last[3] == "]") {
      declared.sizes[last[0].str()] = last[2];
    }
  }
  return declared;
}

} // namespace metarel::extractor
