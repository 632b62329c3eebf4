#include "extractor/lexer/source_tokens.h"

#include <clang/Lex/Lexer.h>

namespace metarel::extractor {
namespace {

/// The tokens of C++20, which include those of C.
const clang::LangOptions& lexed_language() {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus17 = 1;
    options.CPlusPlus20 = options.LineComment = options.RawStringLiterals = options.HexFloats = 1;
    return options;
  }();
  return language;
}

} // namespace

struct SourceTokens::Reader : clang::Lexer {
  using Lexer::Lexer;
};

SourceTokens::SourceTokens(const std::string& text, std::size_t start)
    : reader_(std::make_unique<Reader>(clang::SourceLocation(), lexed_language(), text.data(),
                                       text.data() + start, text.data() + text.size())) {
  reader_->SetCommentRetentionState(true);
}

SourceTokens::~SourceTokens() = default;

SourceToken SourceTokens::next() {
  clang::Token token;
  const auto read = [&] {
    while (true) {
      reader_->LexFromRawLexer(token);
      const std::string_view text(reader_->getBufferLocation() - token.getLength(),
                                  token.getLength());
      if (token.isNot(clang::tok::comment)) {
        return text;
      }
      comments_.push_back(text);
    }
  };
  using enum SourceToken::Kind;
  std::string_view text = read();
  if (token.is(clang::tok::hash)) {
    reader_->setParsingPreprocessorDirective(true);
    for (std::string_view last = read(); token.isNot(clang::tok::eod); last = read()) {
      text = {text.begin(), last.end()};
    }
    return {directive, text};
  }
  if (token.is(clang::tok::eof)) {
    return {};
  }
  return {token.is(clang::tok::raw_identifier) ? word : (token.isLiteral() ? literal : mark), text};
}

} // namespace metarel::extractor
