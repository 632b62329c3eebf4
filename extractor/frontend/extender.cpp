#include "extractor/frontend/extender.h"

#include <clang/AST/ASTConsumer.h>

namespace metarel::extractor {
namespace {

constexpr llvm::StringLiteral added_file = "<metarel>";

/// Takes the compiler's messages while it lives, and keeps the first error.
class FirstError : public clang::DiagnosticConsumer {
public:
  explicit FirstError(clang::DiagnosticsEngine& engine)
      : engine_(engine), usual_(engine.getClient()), owned_(engine.takeClient()) {
    engine.setClient(this, false);
  }
  FirstError(const FirstError&) = delete;
  FirstError& operator=(const FirstError&) = delete;
  ~FirstError() override { engine_.setClient(usual_, owned_.release() != nullptr); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || message) {
      return;
    }
    llvm::SmallString<128> text;
    if (const clang::SourceLocation place = diagnostic.getLocation(); place.isValid()) {
      const clang::SourceManager& sources = diagnostic.getSourceManager();
      if (const std::string where = sources.getFileLoc(place).printToString(sources);
          !where.starts_with(added_file)) {
        text = where + ": error: ";
      }
    }
    diagnostic.FormatDiagnostic(text);
    message = text.str();
  }

  std::optional<std::string> message;

private:
  clang::DiagnosticsEngine& engine_;
  clang::DiagnosticConsumer* usual_;
  std::unique_ptr<clang::DiagnosticConsumer> owned_;
};

} // namespace

Extender::Extender(clang::Sema& sema, Refusals& refusals)
    // The parser registers itself as this handler, and a second one would clash with its pragmas.
    : sema_(sema), parser_(static_cast<clang::Parser&>(*sema.PP.getCodeCompletionHandler())),
      refusals_(refusals) {
  sema.Diags.setErrorLimit(0);
  // Not before now: in this mode, the names of C outlive their scopes.
  sema.PP.enableIncrementalProcessing();
  sema.TUScope = parser_.getCurScope();
  // The last lexer is gone. Whether or not the parser's cache of tokens lay on it, that goes too.
  sema.PP.EnableBacktrackAtThisPos();
  sema.PP.CommitBacktrackedTokens();
  sema.PP.RemoveTopOfLexerStack();
  enter("");
}

std::optional<std::string> Extender::attempt(const std::string& key,
                                             llvm::function_ref<void()> work) {
  if (const auto known = refusals_.find(key); known != refusals_.end()) {
    return known->second;
  }
  FirstError error(sema_.Diags);
  clang::Sema::GlobalEagerInstantiationScope instantiations(sema_, true);
  work();
  instantiations.perform();
  if (error.message) {
    refusals_[key] = *error.message;
  }
  return error.message;
}

void Extender::declare(const std::string& text) {
  auto imports = clang::Sema::ModuleImportState::NotACXX20Module;
  for (clang::Parser& parser = start_parsing(text); parser.getCurToken().isNot(clang::tok::eof);) {
    clang::Parser::DeclGroupPtrTy declarations;
    parser.ParseTopLevelDecl(declarations, imports);
    if (declarations) {
      sema_.Consumer.HandleTopLevelDecl(declarations.get());
    }
  }
}

clang::Parser& Extender::start_parsing(const std::string& text) {
  while (parser_.getCurToken().isNot(clang::tok::eof)) {
    parser_.ConsumeAnyToken();
  }
  // The parser may have looked beyond the end.
  parser_.ConsumeToken();
  enter(text);
  parser_.ConsumeToken();
  return parser_;
}

void Extender::enter(const std::string& text) {
  clang::SourceManager& sources = sema_.SourceMgr;
  const clang::SourceLocation end = sources.getLocForEndOfFile(sources.getMainFileID());
  const clang::FileID file =
      sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text + '\n', added_file),
                           clang::SrcMgr::C_User, 0, 0, end);
  sema_.PP.EnterSourceFile(file, nullptr, end);
}

} // namespace metarel::extractor
