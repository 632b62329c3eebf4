#include "extractor/frontend/adapters/adapters.h"

#include "core/hash.h"
#include "extractor/frontend/adapters/writer.h"
#include "extractor/frontend/unit/syntax.h"
#include "harness/adapter_text.h"

#include <clang/AST/ExprCXX.h>

namespace metarel::extractor {
namespace {

bool calls(const clang::FunctionDecl& caller, const clang::FunctionDecl& callee) {
  return any_statement(caller, [&](const clang::Stmt& statement) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
    const clang::FunctionDecl* reached = call != nullptr           ? call->getDirectCallee()
                                         : construction != nullptr ? construction->getConstructor()
                                                                   : nullptr;
    return reached != nullptr && reached->getCanonicalDecl() == callee.getCanonicalDecl();
  });
}

/// Most functions do, and this spares them the search for objects.
bool has_only_numbers(const clang::FunctionDecl& function) {
  const QualType result = function.getReturnType();
  return !function.isCXXClassMember() && (result->isVoidType() || is_number(result)) &&
         llvm::all_of(function.parameters(),
                      [](const auto* one) { return is_number(object_of(one->getType())); });
}

} // namespace

Adapters::Adapters(Extender& extender, const SourceFiles& files, llvm::ArrayRef<ObjectRule> rules)
    : extender_(extender), recipes_(extender, rules), visibility_(extender.sema().Context, files) {}

std::optional<Script> Adapters::script_for(const clang::FunctionDecl& function,
                                           const std::string& symbol, bool is_exact) {
  Script script(function.getASTContext(),
                "metarel_adapter_" +
                    llvm::utohexstr(combine(hash_text(symbol), is_exact ? 1 : 0) >> 16U, true));
  if (llvm::isa<clang::CXXDestructorDecl>(function) || function.isVariadic() ||
      has_only_numbers(function) || !AdapterWriter(script, recipes_, function, is_exact).write() ||
      !script.is_needed) {
    return std::nullopt;
  }
  return script;
}

clang::FunctionDecl* Adapters::compile(const Script& script, const clang::FunctionDecl& function) {
  clang::Sema& sema = extender_.sema();
  clang::FunctionDecl* code = nullptr;
  const auto is_right = [&](clang::Decl& declaration) {
    const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(&declaration);
    clang::FunctionDecl* made =
        (linkage == nullptr ? &declaration : *linkage->decls_begin())->getAsFunction();
    if (made == nullptr || made->getName() != script.adapter.symbol) {
      return true;
    }
    extender_.screen(*made);
    code = made->hasBody() && calls(*made, function) ? made : nullptr;
    return code != nullptr;
  };
  auto& options = const_cast<clang::LangOptions&>(sema.getLangOpts());
  options.AccessControl = llvm::none_of(script.used,
                                        [](const clang::NamedDecl* one) {
                                          return one->getAccess() == clang::AS_private ||
                                                 one->getAccess() == clang::AS_protected;
                                        })
                              ? 1
                              : 0;
  const auto error = extender_.attempt([&] {
    extender_.declare(
        harness::definition_of(script.adapter, script.is_cpp() ? "extern \"C\" " : ""), is_right);
    sema.DefineUsedVTables();
  });
  return error ? nullptr : code;
}

std::vector<Adapters::Added> Adapters::add(llvm::ArrayRef<clang::FunctionDecl*> functions,
                                           llvm::ArrayRef<std::string> symbols) {
  std::vector<std::optional<Script>> scripts;
  std::set<std::string> includes;
  for (const auto& [function, symbol] : llvm::zip(functions, symbols)) {
    const std::optional<Script>& script =
        scripts.emplace_back(script_for(*function, symbol, false));
    const std::string text = script ? harness::definition_of(script->adapter, "") : "";
    for (const std::string name : {"array", "vector"}) {
      if (text.find("std::" + name + '<') != std::string::npos) {
        includes.insert("#include <" + name + ">\n");
      }
    }
  }
  extender_.attempt([&] { extender_.declare(llvm::join(includes, "")); });
  extender_.stop_macros();

  std::vector<Added> all;
  for (const auto& [function, symbol, script] : llvm::zip(functions, symbols, scripts)) {
    Added& added = all.emplace_back();
    added.code = script ? compile(*script, *function) : nullptr;
    if (script && added.code == nullptr) {
      script.emplace(*script_for(*function, symbol, true));
      added.code = compile(*script, *function);
    }
    if (added.code != nullptr) {
      added.adapter = script->adapter;
      added.visibility = visibility_.of(*script);
    } else {
      Script call(function->getASTContext(), "");
      call.used.insert(function);
      added.visibility = visibility_.of(call);
    }
  }
  return all;
}

} // namespace metarel::extractor
