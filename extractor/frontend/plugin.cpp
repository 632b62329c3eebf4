// The plugin with which clang compiles each source. It reads a `FrontendRequest`, gives code to all
// that is to be analysed, and writes a `FrontendReport`.

#include "extractor/frontend/calls.h"
#include "extractor/frontend/definitions.h"
#include "extractor/frontend/extender.h"
#include "extractor/frontend/instantiation.h"
#include "extractor/frontend/source_files.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Mangle.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace metarel::extractor {
namespace {

/// Where its name stands in the text that defines it.
clang::SourceLocation place_of(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return (pattern == nullptr ? &function : pattern)->getLocation();
}

/// It sees each declaration just before clang's generator of code does.
class Reader : public clang::ASTConsumer {
public:
  Reader(clang::CompilerInstance& compiler, FrontendRequest request)
      : compiler_(compiler), request_(std::move(request)), report_{.refusals = request_.refusals} {
    auto files = std::make_unique<SourceFiles>(compiler.getSourceManager(), request_);
    files_ = files.get();
    compiler.getPreprocessor().addCommentHandler(files_);
    compiler.getPreprocessor().addPPCallbacks(std::move(files));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    llvm::for_each(group, [&](clang::Decl* declaration) { collect(*declaration); });
    return true;
  }

  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
    collect(*function);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (context.getDiagnostics().hasErrorOccurred()) {
      return;
    }
    mangler_.reset(context.createMangleContext());
    llvm::SetVector<clang::FunctionDecl*> functions;
    // Taken first, as what a named instantiation calls is not listed.
    for (clang::FunctionDecl* function : definitions_.takeVector()) {
      if (choose(*function)) {
        functions.insert(function);
        describe(*function, false);
      }
    }
    Extender extender(compiler_.getSema(), report_.refusals);
    for (const InstantiationName& name : request_.instantiations) {
      const auto [found, error] = instantiate(name, extender);
      for (clang::FunctionDecl* function : found) {
        functions.insert(function);
        describe(*function, true);
        emit(*function, compiler_);
      }
      if (found.empty()) {
        report_.missing[name.text()] = error;
      }
    }
    if (request_.writes_calls) {
      for (const auto& [function, entry] : add_calls(functions.getArrayRef(), extender)) {
        report_.functions[symbols_of(*function, *mangler_).front()].entry = entry;
      }
    }

    report_.user_files.insert(files_->provenance().user_files.begin(),
                              files_->provenance().user_files.end());
    llvm::raw_fd_ostream(report_descriptor, false) << encode(report_);
  }

private:
  void collect(clang::Decl& declaration) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      llvm::for_each(llvm::cast<clang::DeclContext>(declaration).decls(),
                     [&](clang::Decl* inner) { collect(*inner); });
    } else if (clang::FunctionDecl* function = declaration.getAsFunction();
               function != nullptr && function->doesThisDeclarationHaveABody()) {
      definitions_.insert(function);
    }
  }

  /// Whether it is the user's and may have code. It gets some if the request says so.
  bool choose(clang::FunctionDecl& function) {
    const auto& [file, standing] = files_->file_of(place_of(function));
    const bool is_own = standing == Standing::own;
    const bool is_plain = !function.isTemplateInstantiation();
    if (is_own && function.isTemplated()) {
      std::string& example = report_.templates[file];
      if (example.empty() && !function.isCXXClassMember() && function.getIdentifier() != nullptr) {
        example = function.getName();
      }
    }
    if (standing == Standing::system || !is_analysable(function)) {
      return false;
    }
    const bool is_home = file.stem() == files_->provenance().main_file.stem();
    if ((is_own && is_plain && request_.emission >= (is_home ? Emission::home : Emission::all)) ||
        (is_c_inline(function) && function.isUsed())) {
      emit(function, compiler_);
      return true;
    }
    if (is_own && is_plain) {
      report_.optional.emplace(file, symbols_of(function, *mangler_).back());
    }
    return (function.isUsed() && (is_own || is_plain)) ||
           compiler_.getASTContext().DeclMustBeEmitted(&function);
  }

  void describe(const clang::FunctionDecl& function, bool is_requested) {
    const Declared declared{files_->comment_on(place_of(function)), sizes_in(function),
                            is_requested, is_c_inline(function)};
    for (const std::string& symbol : symbols_of(function, *mangler_)) {
      report_.functions[symbol] = declared;
    }
  }

  clang::CompilerInstance& compiler_;
  FrontendRequest request_;
  FrontendReport report_;
  /// The preprocessor owns it.
  SourceFiles* files_;
  std::unique_ptr<clang::MangleContext> mangler_;
  llvm::SetVector<clang::FunctionDecl*> definitions_;
};

class ReadingAction : public clang::PluginASTAction {
public:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    llvm::SmallString<0> request;
    llvm::cantFail(llvm::sys::fs::readNativeFileToEOF(request_descriptor, request));
    return std::make_unique<Reader>(compiler, decode_request(std::string(request)));
  }

  bool ParseArgs(const clang::CompilerInstance& /*compiler*/,
                 const std::vector<std::string>& /*arguments*/) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<ReadingAction> registration("metarel",
                                                                     "Reads declarations");

} // namespace
} // namespace metarel::extractor
