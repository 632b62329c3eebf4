#include "extractor/frontend/adapters/members.h"

#include "core/text.h"
#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {
namespace {

bool is_usable(const clang::NamedDecl& found, const clang::FunctionDecl* function) {
  return function != nullptr && found.getAccess() == clang::AS_public && !function->isDeleted() &&
         !function->isVariadic() && !function->isInvalidDecl() && !function->isTemplated();
}

void add_methods(const clang::CXXRecordDecl& record, Members& members) {
  const std::size_t derived = members.size();
  for (const clang::CXXMethodDecl* method : record.methods()) {
    const auto hides_it = [&](const Member& other) {
      return other.function->getDeclName() == method->getDeclName();
    };
    if (is_usable(*method, method) && !method->isImplicit() &&
        !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method) &&
        llvm::none_of(llvm::ArrayRef(members).take_front(derived), hides_it)) {
      members.push_back({method});
    }
  }
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    if (base.getAccessSpecifier() == clang::AS_public) {
      add_methods(*base.getType()->getAsCXXRecordDecl(), members);
    }
  }
}

} // namespace

bool Member::is_method() const {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  return method != nullptr && method->isInstance() && !is_constructor();
}

bool Member::creates() const {
  return handle ? object_of(function->getParamDecl(*handle)->getType())->isPointerType()
                : !is_method();
}

std::vector<const clang::ParmVarDecl*> Member::parameters() const {
  const clang::FunctionDecl* definition = function->getDefinition();
  std::vector<const clang::ParmVarDecl*> own;
  for (const clang::ParmVarDecl* parameter :
       (definition == nullptr ? function : definition)->parameters()) {
    if (parameter->hasDefaultArg() && is_whole(parameter->getType()) &&
        has_word(parameter->getName(), "channel offset")) {
      break;
    }
    if (parameter->getFunctionScopeIndex() != handle) {
      own.push_back(parameter);
    }
  }
  return own;
}

QualType owned_by(QualType type) {
  const QualType object = object_of(object_of(type));
  return is_in_list(library_name_of(object), "unique_ptr shared_ptr")
             ? bare(template_arguments_of(object).front().getAsType())
             : object;
}

QualType owned_by(const clang::FunctionDecl& function, std::optional<unsigned> parameter) {
  QualType owned =
      owned_by(parameter ? function.getParamDecl(*parameter)->getType() : function.getReturnType());
  const auto finds_struct = [&](const clang::Stmt& statement) {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&statement);
    const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(&statement);
    const clang::Expr* pointer = nullptr;
    if (parameter && cast != nullptr && parameter_named_by(cast) == parameter) {
      pointer = cast;
    } else if (!parameter && exit != nullptr && exit->getRetValue() != nullptr) {
      pointer = exit->getRetValue()->IgnoreParenCasts();
    }
    const bool is_found = pointer != nullptr && object_of(pointer->getType())->isRecordType();
    owned = is_found ? object_of(pointer->getType()) : owned;
    return is_found;
  };
  if (owned->isVoidType() && (parameter || !function.getReturnType()->isVoidType())) {
    any_statement(function, finds_struct);
  }
  return owned;
}

bool is_called(const Member& member, std::string_view words) {
  std::vector<std::string> all = words_in(plain_name_of(*member.function));
  if (member.function->isCXXClassMember()) {
    all.resize(1);
  } else if (member.handle && all.size() > 1) {
    const QualType type = member.function->getParamDecl(*member.handle)->getType();
    all.erase(all.begin(), all.begin() + (has_word(type.getAsString(), all.front()) ? 1 : 0));
  }
  return llvm::any_of(all, [&](const std::string& word) { return is_in_list(word, words); });
}

void MemberIndex::complete(QualType type) {
  type = owned_by(type);
  const std::vector<clang::TemplateArgument> arguments = template_arguments_of(type);
  if (!arguments.empty() && type->isIncompleteType()) {
    extender_.attempt(
        [&] { extender_.sema().isCompleteType(type->getAsTagDecl()->getLocation(), type); });
  }
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Type) {
      complete(argument.getAsType());
    }
  }
}

const Members& MemberIndex::of(QualType type) {
  static_cast<void>(classes());
  const auto [known, is_new] = members_.try_emplace(type.getTypePtr());
  Members& members = known->second;
  if (!is_new) {
    return members;
  }
  complete(type);
  clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record != nullptr && record->hasDefinition() && !record->isInvalidDecl()) {
    extender_.attempt([&] {
      for (clang::NamedDecl* found : extender_.sema().LookupConstructors(record)) {
        const auto* constructor =
            llvm::dyn_cast<clang::CXXConstructorDecl>(found->getUnderlyingDecl());
        if (is_usable(*found, constructor) && !record->isAbstract() &&
            !constructor->isCopyOrMoveConstructor()) {
          members.push_back({constructor});
        }
      }
    });
    llvm::stable_sort(members, [](const Member& one, const Member& other) {
      return one.function->getLocation() < other.function->getLocation();
    });
    add_methods(*record, members);
  }
  llvm::append_range(members, free_[type.getTypePtr()]);
  return members;
}

std::vector<QualType> MemberIndex::heirs_of(QualType type) {
  const clang::CXXRecordDecl* base = type->getAsCXXRecordDecl();
  std::vector<QualType> heirs;
  for (const QualType other : classes()) {
    const clang::CXXRecordDecl* record = other->getAsCXXRecordDecl();
    if (base != nullptr && record != nullptr && record->isDerivedFrom(base)) {
      heirs.push_back(other);
    }
  }
  return heirs;
}

const std::vector<QualType>& MemberIndex::classes() {
  if (!std::exchange(is_scanned_, true)) {
    scan(*extender_.sema().Context.getTranslationUnitDecl());
  }
  return classes_;
}

void MemberIndex::scan(const clang::DeclContext& scope) {
  const clang::ASTContext& context = extender_.sema().Context;
  for (const clang::Decl* declaration : scope.decls()) {
    const auto* inner = llvm::dyn_cast<clang::DeclContext>(declaration);
    if (declaration->isTemplated() || declaration->isInvalidDecl() ||
        (inner != nullptr && inner->isStdNamespace())) {
      continue;
    }
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      add_free(*function);
    } else if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(declaration);
               record != nullptr && record->isThisDeclarationADefinition()) {
      classes_.push_back(bare(context.getRecordType(record)));
      scan(*record);
    } else if (const auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration)) {
      for (const clang::CXXRecordDecl* instance : pattern->specializations()) {
        if (pattern->isFirstDecl() && instance->hasDefinition() && !instance->isInvalidDecl()) {
          classes_.push_back(bare(context.getRecordType(instance)));
        }
      }
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      scan(*inner);
    }
  }
}

void MemberIndex::add_free(const clang::FunctionDecl& function) {
  if (function.isCXXClassMember() || !function.isFirstDecl() || function.isVariadic() ||
      function.isDeleted() || function.getIdentifier() == nullptr) {
    return;
  }
  std::set<const clang::Type*> seen;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const QualType object = owned_by(function, parameter->getFunctionScopeIndex());
    if (object->isRecordType() && seen.insert(object.getTypePtr()).second) {
      free_[object.getTypePtr()].push_back({&function, parameter->getFunctionScopeIndex()});
    }
  }
  if (const QualType made = owned_by(function, std::nullopt);
      made->isRecordType() && !seen.contains(made.getTypePtr())) {
    free_[made.getTypePtr()].push_back({&function});
  }
}

} // namespace metarel::extractor
