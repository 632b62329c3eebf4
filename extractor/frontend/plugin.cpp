// The plugin with which clang compiles each source. It reads a `FrontendRequest`, gives code to all
// that is to be analysed, and writes a `FrontendReport`.

#include "core/lists.h"
#include "extractor/exchange/launch.h"
#include "extractor/frontend/adapters/adapters.h"
#include "extractor/frontend/calls.h"
#include "extractor/frontend/templates/named.h"
#include "extractor/frontend/templates/unasked.h"
#include "extractor/frontend/unit/definitions.h"
#include "extractor/frontend/unit/extender.h"
#include "extractor/frontend/unit/file_watch.h"
#include "extractor/frontend/unit/source_files.h"
#include "extractor/frontend/unit/syntax.h"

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
      : compiler_(compiler), request_(std::move(request)),
        watch_(FileWatch::install(compiler, request_)) {
    auto files = std::make_unique<SourceFiles>(compiler.getSourceManager(), request_);
    files_ = files.get();
    compiler.getPreprocessor().addCommentHandler(files_);
    compiler.getPreprocessor().addPPCallbacks(std::move(files));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      if (!extender_) {
        collect(*declaration);
      } else if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
                 function != nullptr && function->isTemplateInstantiation()) {
        extender_->screen(*function);
      }
    }
    return true;
  }

  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
    collect(*function);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (!context.getDiagnostics().hasErrorOccurred()) {
      complete(context);
    }
    report_.dependencies = watch_.dependencies(context.getSourceManager());
    llvm::raw_fd_ostream(report_descriptor, false) << encode(report_);
  }

private:
  void complete(clang::ASTContext& context) {
    mangler_.reset(context.createMangleContext());
    for (const clang::FunctionDecl* function : definitions_) {
      if (const std::string stem = simd_stem_of(*function); !stem.empty()) {
        simd_stems_.insert(stem);
      }
    }
    // Taken first, as what a further instance calls is not listed.
    for (clang::FunctionDecl* function : definitions_.takeVector()) {
      if (const bool is_twin = is_plain_twin(*function); choose(*function) || is_twin) {
        list(*function, is_twin);
      }
    }
    extender_.emplace(compiler_.getSema());
    for (const InstantiationName& name : request_.instantiations) {
      const auto [found, error] = instantiate(name, *extender_);
      llvm::for_each(found, [&](clang::FunctionDecl* function) { list(*function, true); });
      if (found.empty()) {
        report_.missing[name.text()] = error;
      } else if (!error.empty()) {
        report_.partial[name.text()] = error;
      }
    }
    if (request_.instantiates_unasked) {
      instantiate_templates_in(*context.getTranslationUnitDecl());
      std::ranges::copy_if(files_->provenance().user_files,
                           std::inserter(report_.settled, report_.settled.end()),
                           [&](const std::filesystem::path& file) { return is_unsettled(file); });
    }
    add_adapters_and_calls();
    for (const auto& [function, error] : extender_->broken()) {
      const std::vector<std::string> symbols = symbols_of(*function, *mangler_);
      report_.broken.insert(symbols.begin(), symbols.end());
    }
    extender_.reset();
    report_.user_files.insert(files_->provenance().user_files.begin(),
                              files_->provenance().user_files.end());
  }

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
      const unsigned line =
          compiler_.getSourceManager().getPresumedLineNumber(function.getLocation());
      report_.templates[{file, line}] = function.isCXXClassMember() ? "" : plain_name_of(function);
    }
    if (standing == Standing::system || !is_analysable(function)) {
      return false;
    }
    if ((is_plain && is_wanted_whole(file, standing)) ||
        (is_c_inline(function) && function.isUsed())) {
      give_code(function);
      return true;
    }
    if (is_own && is_plain) {
      report_.optional.emplace(file, symbols_of(function, *mangler_).back());
    }
    return (function.isUsed() && (is_own || is_plain)) ||
           compiler_.getASTContext().DeclMustBeEmitted(&function);
  }

  /// A build that always takes the SIMD version of a function leaves its plain twin unused.
  bool is_plain_twin(const clang::FunctionDecl& function) {
    return !simd_stems_.empty() && simd_stems_.contains(plain_stem_of(function)) &&
           is_analysable(function) && !function.isTemplateInstantiation() &&
           files_->file_of(place_of(function)).standing != Standing::system;
  }

  /// Whether all that is defined there is to get code, used or not.
  [[nodiscard]] bool is_wanted_whole(const std::filesystem::path& file, Standing standing) const {
    const bool is_home = file.stem() == files_->provenance().main_file.stem();
    return standing == Standing::own &&
           request_.emission >= (is_home ? Emission::home : Emission::all);
  }

  void list(clang::FunctionDecl& function, bool is_requested) {
    functions_.insert(&function);
    const Declared declared{files_->comment_on(place_of(function)), sizes_in(function),
                            is_requested, is_c_inline(function)};
    for (const std::string& symbol : symbols_of(function, *mangler_)) {
      report_.functions[symbol] = declared;
    }
    if (is_requested) {
      give_code(function);
    }
  }

  /// Clang would generate a constructor again.
  void give_code(clang::FunctionDecl& function) {
    if (emitted_.insert(&function).second) {
      emit(function, compiler_);
    }
  }

  /// Whether the templates there are the user's, in a header, and still without instances.
  [[nodiscard]] bool is_unsettled(const std::filesystem::path& file) const {
    return has_header_name(file) && !request_.settled.contains(file) &&
           is_wanted_whole(file, request_.ownership.standing_of(file, files_->provenance()));
  }

  void instantiate_templates_in(const clang::DeclContext& scope) {
    for (clang::Decl* declaration : llvm::to_vector(scope.decls())) {
      const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(declaration);
      const auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration);
      const auto* function = llvm::dyn_cast<clang::FunctionTemplateDecl>(declaration);
      if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration) ||
          (record != nullptr && !record->isTemplated() && record->isThisDeclarationADefinition() &&
           !record->isLambda() &&
           !clang::isTemplateInstantiation(record->getTemplateSpecializationKind()))) {
        instantiate_templates_in(*llvm::cast<clang::DeclContext>(declaration));
      } else if (((pattern != nullptr && pattern->isThisDeclarationADefinition()) ||
                  (function != nullptr && function->isThisDeclarationADefinition()) ||
                  llvm::isa<clang::ClassTemplatePartialSpecializationDecl>(declaration)) &&
                 !declaration->getDeclContext()->isDependentContext() &&
                 files_->file_of(declaration->getLocation()).standing == Standing::own &&
                 is_unsettled(files_->file_of(declaration->getLocation()).real)) {
        for (clang::FunctionDecl* instance : instantiate_unasked(*declaration, *extender_)) {
          if (files_->file_of(place_of(*instance)).standing == Standing::own) {
            list(*instance, true);
          }
        }
      }
    }
  }

  void add_adapters_and_calls() {
    std::vector<clang::FunctionDecl*> called(functions_.begin(), functions_.end());
    const auto symbols = mapped(called, [&](auto* one) { return symbols_of(*one, *mangler_); });
    std::vector<Adapters::Added> added(called.size());
    if (request_.writes_adapters) {
      Adapters adapters(*extender_, *files_, request_.objects);
      added = adapters.add(called, mapped(symbols, [](const auto& all) { return all.front(); }));
      report_.rules = adapters.rules_met();
    }
    for (const auto& [function, one] : llvm::zip(called, added)) {
      function = one.code == nullptr ? function : one.code;
    }
    auto entries = request_.writes_calls ? add_calls(called, *extender_)
                                         : std::map<const clang::FunctionDecl*, std::string>();
    for (const auto& [function, names, one] : llvm::zip(called, symbols, added)) {
      for (const std::string& symbol : names) {
        Declared& declared = report_.functions[symbol];
        declared.visibility = one.visibility;
        declared.adapter = one.code == nullptr ? std::nullopt : std::optional(one.adapter);
        declared.entry = entries[function];
      }
    }
  }

  clang::CompilerInstance& compiler_;
  FrontendRequest request_;
  FileWatch& watch_;
  FrontendReport report_;
  /// The preprocessor owns it.
  SourceFiles* files_;
  std::unique_ptr<clang::MangleContext> mangler_;
  llvm::SetVector<clang::FunctionDecl*> definitions_;
  /// Those that may be analysed.
  llvm::SetVector<clang::FunctionDecl*> functions_;
  std::set<const clang::FunctionDecl*> emitted_;
  std::set<std::string> simd_stems_;
  /// It lives from the end of the user's text.
  std::optional<Extender> extender_;
};

class ReadingAction : public clang::PluginASTAction {
public:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    llvm::SmallString<0> request;
    llvm::cantFail(llvm::sys::fs::readNativeFileToEOF(request_descriptor, request));
    return std::make_unique<Reader>(compiler, decode_request(request.str()));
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
