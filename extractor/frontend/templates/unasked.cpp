#include "extractor/frontend/templates/unasked.h"

#include "core/text.h"
#include "extractor/frontend/unit/definitions.h"
#include "extractor/frontend/unit/syntax.h"
#include "extractor/frontend/unit/types.h"

#include <clang/AST/DeclFriend.h>
#include <clang/Sema/Template.h>
#include <clang/Sema/TemplateDeduction.h>

namespace metarel::extractor {
namespace {

using Instances = std::vector<clang::FunctionDecl*>;
using TemplateArguments = std::vector<clang::TemplateArgument>;

/// How many arguments a template parameter of a callable type is called with. None for any other.
std::optional<unsigned> arity_of(const clang::TemplateTypeParmDecl& parameter,
                                 const clang::FunctionTemplateDecl* owner) {
  if (owner == nullptr) {
    return std::nullopt;
  }
  while (owner->getInstantiatedFromMemberTemplate() != nullptr) {
    owner = owner->getInstantiatedFromMemberTemplate();
  }
  const unsigned depth = owner->getTemplateParameters()->getDepth();
  const auto is_it = [&](QualType written) {
    const auto* type = bare(written)->getAs<clang::TemplateTypeParmType>();
    return type != nullptr && type->getIndex() == parameter.getIndex() && type->getDepth() == depth;
  };
  std::optional<unsigned> arity;
  any_statement(*owner->getTemplatedDecl(), [&](const clang::Stmt& statement) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    if (call != nullptr && is_it(call->getCallee()->getType())) {
      arity = call->getNumArgs();
    }
    return arity.has_value();
  });
  // It may only be handed on.
  const bool is_named = has_word(parameter.getName(), "f fn fun func function functor callable "
                                                      "callback integrand");
  const bool is_lone_letter =
      parameter.getName().size() == 1 && owner->getTemplatedDecl()->getNumParams() == 1;
  return arity || !is_named || is_lone_letter ? arity : std::optional(1U);
}

/// Up to the first default. Types are `number` or functions of it, sizes are 3, and an option has
/// its first value.
std::optional<TemplateArguments> arguments_for(const clang::TemplateParameterList& parameters,
                                               QualType number,
                                               const clang::FunctionTemplateDecl* owner = nullptr) {
  constexpr unsigned usual_size = 3;
  TemplateArguments arguments;
  for (const clang::NamedDecl* parameter : parameters) {
    clang::ASTContext& context = parameter->getASTContext();
    const auto* type = llvm::dyn_cast<clang::TemplateTypeParmDecl>(parameter);
    const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    if (parameter->isParameterPack() || (value != nullptr && value->hasDefaultArgument()) ||
        (type != nullptr && type->hasDefaultArgument() &&
         !type->getDefaultArgument().getArgument().getAsType()->isRealFloatingType())) {
      break;
    }
    if (type != nullptr) {
      const std::optional<unsigned> arity = arity_of(*type, owner);
      arguments.emplace_back(arity ? context.getPointerType(context.getFunctionType(
                                         number, std::vector(*arity, number), {}))
                                   : number);
    } else if (value != nullptr && value->getType()->isIntegralOrEnumerationType()) {
      const QualType kind = bare(value->getType());
      const auto* options = llvm::dyn_cast_if_present<clang::EnumDecl>(kind->getAsTagDecl());
      const auto chosen = options != nullptr && !options->enumerators().empty()
                              ? options->enumerator_begin()->getInitVal().getZExtValue()
                              : (is_whole(kind) ? usual_size : 0);
      arguments.emplace_back(context, context.MakeIntValue(chosen, kind), kind);
    } else {
      return std::nullopt;
    }
  }
  return arguments;
}

clang::TemplateArgumentListInfo written(const TemplateArguments& arguments,
                                        clang::SourceLocation place, clang::Sema& sema) {
  clang::TemplateArgumentListInfo list(place, place);
  for (const clang::TemplateArgument& argument : arguments) {
    list.addArgument(sema.getTrivialTemplateArgumentLoc(argument, {}, place));
  }
  return list;
}

void add_instance(clang::FunctionTemplateDecl& pattern, QualType number, Extender& extender,
                  Instances& instances) {
  const auto arguments = arguments_for(*pattern.getTemplateParameters(), number, &pattern);
  clang::FunctionDecl* function = nullptr;
  const auto deduce = [&] {
    auto stated = written(*arguments, pattern.getLocation(), extender.sema());
    clang::sema::TemplateDeductionInfo deduction(pattern.getLocation());
    if (extender.sema().DeduceTemplateArguments(&pattern, &stated, function, deduction) !=
        clang::TemplateDeductionResult::Success) {
      function = nullptr;
    }
  };
  if (arguments && !extender.attempt(deduce) && function != nullptr) {
    if (clang::FunctionDecl* code = define(*function, extender)) {
      instances.push_back(code);
    }
  }
}

/// Null if it takes no such arguments.
QualType class_instance_of(clang::Decl& pattern, QualType number, clang::Sema& sema) {
  auto* partial = llvm::dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&pattern);
  auto* primary = llvm::dyn_cast<clang::ClassTemplateDecl>(&pattern);
  const clang::TemplateParameterList& parameters =
      *(partial != nullptr ? partial->getTemplateParameters() : primary->getTemplateParameters());
  const auto arguments = arguments_for(parameters, number);
  if (!arguments || (partial != nullptr && arguments->size() != parameters.size())) {
    return {};
  }
  if (partial == nullptr) {
    auto stated = written(*arguments, pattern.getLocation(), sema);
    return sema.CheckTemplateIdType(clang::TemplateName(primary), pattern.getLocation(), stated);
  }
  const clang::Sema::InstantiatingTemplate within(sema, pattern.getLocation(), partial);
  return sema.SubstType(partial->getInjectedSpecializationType(),
                        clang::MultiLevelTemplateArgumentList(partial, *arguments, true),
                        pattern.getLocation(), {});
}

/// The first instance that the text names for a vector of such numbers, as a typedef of
/// `Box<Vec3f>` does. Null if there is none.
QualType instance_over_vectors(const clang::Decl& pattern, QualType number) {
  const auto* primary = llvm::dyn_cast<clang::ClassTemplateDecl>(&pattern);
  if (primary == nullptr || primary->getTemplateParameters()->size() != 1) {
    return {};
  }
  for (const clang::ClassTemplateSpecializationDecl* instance : primary->specializations()) {
    const clang::TemplateArgument& argument = instance->getTemplateArgs()[0];
    const std::optional<Block> block = argument.getKind() == clang::TemplateArgument::Type
                                           ? block_in(argument.getAsType())
                                           : std::nullopt;
    if (block && block->count > 1 && block->number == number) {
      return pattern.getASTContext().getRecordType(instance);
    }
  }
  return {};
}

} // namespace

clang::FunctionDecl* define(clang::FunctionDecl& function, Extender& extender) {
  bool is_allowed = !function.isInvalidDecl() && !extender.broken().contains(&function);
  const auto error = extender.attempt([&] {
    clang::ConstraintSatisfaction constraints;
    is_allowed =
        is_allowed && (function.getTrailingRequiresClause() == nullptr ||
                       (!extender.sema().CheckFunctionConstraints(&function, constraints) &&
                        constraints.IsSatisfied));
    // `extern template` leaves the code to another file, which need not be an input.
    if (function.getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration) {
      function.setTemplateSpecializationKind(clang::TSK_ImplicitInstantiation);
    }
    if (is_allowed && function.isImplicitlyInstantiable()) {
      extender.sema().InstantiateFunctionDefinition(function.getLocation(), &function, true);
    }
  });
  clang::FunctionDecl* code = function.getDefinition();
  return is_allowed && !error && code != nullptr && is_analysable(*code) ? code : nullptr;
}

Instances instantiate_members(QualType type, QualType number, Extender& extender) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  Instances members;
  if (record == nullptr ||
      extender.attempt([&] { extender.sema().isCompleteType(record->getLocation(), type); }) ||
      !record->hasDefinition() || record->isInvalidDecl()) {
    return members;
  }
  for (clang::Decl* member : llvm::to_vector(record->getDefinition()->decls())) {
    if (const auto* guest = llvm::dyn_cast<clang::FriendDecl>(member)) {
      member = llvm::dyn_cast_if_present<clang::FunctionDecl>(guest->getFriendDecl());
    }
    if (auto* function = llvm::dyn_cast_if_present<clang::FunctionDecl>(member)) {
      if (clang::FunctionDecl* code =
              function->isUserProvided() ? define(*function, extender) : nullptr) {
        members.push_back(code);
      }
    } else if (auto* pattern = llvm::dyn_cast_if_present<clang::FunctionTemplateDecl>(member)) {
      // A constructor for the class's own number type would only be a copy constructor.
      const clang::ASTContext& context = pattern->getASTContext();
      const bool converts = llvm::isa<clang::CXXConstructorDecl>(pattern->getTemplatedDecl()) &&
                            pattern->getTemplatedDecl()->getNumParams() == 1;
      const QualType other = number == context.DoubleTy ? context.FloatTy : context.DoubleTy;
      add_instance(*pattern, converts ? other : number, extender, members);
    } else if (const auto* inner = llvm::dyn_cast_if_present<clang::CXXRecordDecl>(member);
               inner != nullptr && !inner->isImplicit() && inner->isFirstDecl()) {
      llvm::append_range(members, instantiate_members(inner->getASTContext().getRecordType(inner),
                                                      number, extender));
    }
  }
  return members;
}

Instances instantiate_unasked(clang::Decl& pattern, Extender& extender) {
  const clang::ASTContext& context = pattern.getASTContext();
  auto* function = llvm::dyn_cast<clang::FunctionTemplateDecl>(&pattern);
  Instances instances;
  for (const QualType number : {context.DoubleTy, context.FloatTy}) {
    if (function != nullptr) {
      add_instance(*function, number, extender, instances);
      continue;
    }
    Instances members;
    if (QualType type; !extender.attempt([&] {
          type = class_instance_of(pattern, number, extender.sema());
        }) && !type.isNull()) {
      members = instantiate_members(type, number, extender);
    }
    if (const QualType named = instance_over_vectors(pattern, number);
        members.empty() && !named.isNull()) {
      members = instantiate_members(named, number, extender);
    }
    llvm::append_range(instances, members);
  }
  if (function != nullptr && instances.empty()) {
    add_instance(*function, context.IntTy, extender, instances);
  }
  return instances;
}

} // namespace metarel::extractor
