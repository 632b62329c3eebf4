#include "extractor/frontend/unit/extender.h"

#include "core/adapter.h"
#include "extractor/frontend/unit/syntax.h"

#include <clang/AST/ASTConsumer.h>

namespace metarel::extractor {
namespace {

/// Clang reports no error where code only uses what has had one.
bool has_silent_error(const clang::FunctionDecl& function) {
  return function.isInvalidDecl() || any_statement(function, [](const clang::Stmt& statement) {
           const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
           const auto* expression = llvm::dyn_cast<clang::Expr>(&statement);
           return declarations != nullptr ? llvm::any_of(declarations->decls(),
                                                         std::mem_fn(&clang::Decl::isInvalidDecl))
                                          : expression != nullptr && expression->containsErrors();
         });
}

} // namespace

Extender::Extender(clang::Sema& sema)
    // The parser registers itself as this handler, and a second one would clash with its pragmas.
    : sema_(sema), parser_(static_cast<clang::Parser&>(*sema.PP.getCodeCompletionHandler())),
      usual_consumer_(sema.Diags.getClient()),
      owned_consumer_(sema.Diags.takeClient().release() != nullptr) {
  sema.Diags.setClient(this, false);
  sema.Diags.setErrorLimit(0);
  sema.Diags.setIgnoreAllWarnings(true);
  const_cast<clang::LangOptions&>(sema.getLangOpts()).SpellChecking = 0;
  // Not before now: in this mode, the names of C outlive their scopes.
  sema.PP.enableIncrementalProcessing();
  sema.TUScope = parser_.getCurScope();
  // The last lexer is gone. Whether or not the parser's cache of tokens lay on it, that goes too.
  sema.PP.EnableBacktrackAtThisPos();
  sema.PP.CommitBacktrackedTokens();
  sema.PP.RemoveTopOfLexerStack();
  enter("");
}

Extender::~Extender() { sema_.Diags.setClient(usual_consumer_, owned_consumer_); }

void Extender::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic& diagnostic) {
  if (level < clang::DiagnosticsEngine::Error) {
    return;
  }
  if (!error_) {
    llvm::SmallString<128> text;
    if (const clang::SourceLocation place = diagnostic.getLocation(); place.isValid()) {
      if (const std::string where =
              sema_.SourceMgr.getFileLoc(place).printToString(sema_.SourceMgr);
          !where.starts_with(added_file)) {
        text = where + ": error: ";
      }
    }
    diagnostic.FormatDiagnostic(text);
    error_ = text.str();
  }
  for (const clang::Sema::CodeSynthesisContext& context : sema_.CodeSynthesisContexts) {
    if (const auto* function = llvm::dyn_cast_if_present<clang::FunctionDecl>(context.Entity);
        function != nullptr && !function->isTemplated() &&
        context.Kind == clang::Sema::CodeSynthesisContext::TemplateInstantiation) {
      broken_.try_emplace(function, *error_);
    }
  }
}

void Extender::screen(clang::FunctionDecl& function) {
  if (broken_.contains(&function) || has_silent_error(function)) {
    error_ = error_.value_or("it uses a class that does not compile");
    broken_.try_emplace(&function, *error_);
    function.setBody(nullptr);
    function.setInvalidDecl(false);
  }
  // The generator of code ignores all that it is given while there has been an error.
  sema_.Diags.Reset(/*soft=*/true);
}

std::optional<std::string> Extender::attempt(llvm::function_ref<void()> work) {
  error_.reset();
  clang::Sema::GlobalEagerInstantiationScope instantiations(sema_, true);
  work();
  instantiations.perform();
  sema_.Diags.Reset(/*soft=*/true);
  return error_;
}

void Extender::declare(const std::string& text, llvm::function_ref<bool(clang::Decl&)> is_wanted) {
  auto imports = clang::Sema::ModuleImportState::NotACXX20Module;
  for (clang::Parser& parser = start_parsing(text); parser.getCurToken().isNot(clang::tok::eof);) {
    clang::Parser::DeclGroupPtrTy declarations;
    parser.ParseTopLevelDecl(declarations, imports);
    if (declarations && !error_ && (!is_wanted || is_wanted(**declarations.get().begin()))) {
      sema_.Consumer.HandleTopLevelDecl(declarations.get());
    }
  }
}

void Extender::stop_macros() { sema_.PP.SetMacroExpansionOnlyInDirectives(); }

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
