#include "extractor/frontend/adapters/visibility.h"

#include "core/text.h"

#include <clang/AST/ASTContext.h>

namespace metarel::extractor {
namespace {

bool has_symbol(const clang::FunctionDecl& function) {
  return function.isExternallyVisible() && !function.getMostRecentDecl()->isInlined() &&
         !function.isTemplateInstantiation();
}

/// Empty for what only its own definition can declare.
std::string declaration_of(const clang::NamedDecl& declaration, Script& script) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (function != nullptr && has_symbol(*function) && !function->isCXXClassMember() &&
      !script.defaulted.contains(function)) {
    const clang::FunctionProtoType* prototype =
        function->getType()->getAs<clang::FunctionProtoType>();
    for (const QualType type :
         prototype == nullptr ? llvm::ArrayRef<QualType>() : prototype->param_types()) {
      script.spell(type);
    }
    script.spell(function->getReturnType());
    std::string text = (function->isExternC() ? "extern \"C\" " : "") +
                       script.spell(function->getType(), function->getNameAsString()) + ';';
    for (const clang::DeclContext* scope = function->getDeclContext(); scope != nullptr;
         scope = scope->getParent()) {
      if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope)) {
        text = filled("$0namespace $1 { $2 }",
                      {space->isInline() ? "inline " : "", space->getNameAsString(), text});
      }
    }
    return text + '\n';
  }
  return "";
}

void add_header(const SourceFiles::Header& header, Visibility& visibility) {
  if (!llvm::is_contained(visibility.headers, header.spelling)) {
    visibility.headers.push_back(header.spelling);
    llvm::append_range(visibility.flagged_headers, llvm::make_second_range(header.flagged));
  }
}

/// A struct or an enumeration of C, declared again. One that only its own functions look into is
/// just room, with enough to spare that they may come to need more. Empty if a part has no name.
std::string stand_in_for(const clang::NamedDecl& declaration, Script& script) {
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
  if (tag == nullptr || script.is_cpp() || !tag->hasNameForLinkage()) {
    return "";
  }
  const QualType type = script.context.getTagDeclType(tag);
  const std::string spelled = script.spell(type);
  const std::string head = tag->getKindName().str() + ' ' + spelled.substr(spelled.rfind(' ') + 1);
  if (type->isIncompleteType()) {
    return head + ";\n";
  }
  if (const auto* options = llvm::dyn_cast<clang::EnumDecl>(tag)) {
    return head + " : " + script.spell(options->getIntegerType()) + " {};\n";
  }
  if (script.handles.contains(tag->getCanonicalDecl())) {
    const auto size = script.context.getTypeSizeInChars(type).getQuantity();
    return head + " { alignas(64) unsigned char room[" + std::to_string((2 * size) + 256) +
           "]; };\n";
  }
  std::string body;
  for (const clang::FieldDecl* field : fields_of(type)) {
    const clang::TagDecl* inner = field->getType()->getBaseElementTypeUnsafe()->getAsTagDecl();
    if (field->isBitField() || field->hasAttrs() || tag->getDefinition()->hasAttrs() ||
        (inner != nullptr && !inner->hasNameForLinkage())) {
      return "";
    }
    body += (field->getType()->isObjectPointerType()
                 ? "void* " + field->getNameAsString()
                 : script.spell(field->getType(), field->getNameAsString())) +
            "; ";
  }
  return head + " { " + body + "};\n";
}

} // namespace

const SourceFiles::Header* VisibilityFinder::header_of(const clang::NamedDecl& declaration) const {
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    const clang::TagDecl* pattern =
        record == nullptr ? nullptr : record->getTemplateInstantiationPattern();
    return files_.header_of((pattern != nullptr                ? pattern
                             : tag->getDefinition() != nullptr ? tag->getDefinition()
                                                               : tag)
                                ->getLocation());
  }
  const auto& function = llvm::cast<clang::FunctionDecl>(declaration);
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const clang::FunctionDecl* needed = has_symbol(function) ? function.getFirstDecl()
                                      : pattern != nullptr ? pattern
                                                           : function.getDefinition();
  return files_.header_of((needed == nullptr ? &function : needed)->getLocation());
}

bool VisibilityFinder::is_self_contained(const clang::DeclContext& scope) const {
  const clang::SourceManager& sources = context_.getSourceManager();
  const auto is_here = [&](const clang::Decl* one) {
    return sources.isInMainFile(one->getLocation());
  };
  return llvm::all_of(scope.decls(), [&](const clang::Decl* declaration) {
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration);
    return !is_here(declaration) || (is_here(declaration->getCanonicalDecl()) &&
                                     !llvm::isa<clang::LinkageSpecDecl>(declaration) &&
                                     !declaration->getDeclContext()->isStdNamespace() &&
                                     (space == nullptr || is_self_contained(*space)));
  });
}

Visibility VisibilityFinder::of(Script& script) {
  Visibility visibility;
  // In the order of the source, where each follows those that it holds.
  std::map<clang::SourceLocation, std::string> types;
  bool needs_source = false;
  // A declaration that is written here names further types.
  for (std::size_t next = 0; next < script.used.size(); ++next) {
    const clang::NamedDecl& declaration = *script.used[next];
    visibility.is_public = visibility.is_public && declaration.getAccess() != clang::AS_private &&
                           declaration.getAccess() != clang::AS_protected;
    const SourceFiles::Header* header = header_of(declaration);
    if (header != nullptr) {
      add_header(*header, visibility);
    } else if (const std::string type = stand_in_for(declaration, script); !type.empty()) {
      types.emplace(llvm::cast<clang::TagDecl>(declaration).getEndLoc(), type);
    } else if (const std::string text = declaration_of(declaration, script); !text.empty()) {
      visibility.declarations += text;
    } else {
      needs_source = true;
    }
  }
  visibility.declarations.insert(0, llvm::join(llvm::make_second_range(types), ""));
  if (!needs_source) {
    return visibility;
  }
  if (!may_enclose_) {
    may_enclose_ = script.is_cpp() && is_self_contained(*context_.getTranslationUnitDecl());
  }
  visibility = {.source = files_.provenance().main_file,
                .may_enclose = *may_enclose_,
                .is_public = visibility.is_public};
  for (const auto& [file, header] : files_.headers()) {
    visibility.headers.push_back(header.spelling);
  }
  llvm::append_range(visibility.flagged_headers, llvm::make_second_range(files_.flagged()));
  return visibility;
}

} // namespace metarel::extractor
