#include "extractor/frontend/adapters/effects.h"

#include "core/text.h"
#include "extractor/frontend/unit/syntax.h"
#include "extractor/frontend/unit/types.h"

#include <clang/AST/ExprCXX.h>

namespace metarel::extractor {
namespace {

/// A typed name for a `void*` parameter. Its uses show what is written through that.
bool is_handle_alias(const clang::VarDecl& variable) {
  return variable.isLocalVarDecl() && variable.hasInit() &&
         variable.getInit()->IgnoreParenCasts()->getType()->isVoidPointerType() &&
         parameter_named_by(variable.getInit());
}

/// The object that the expression is a part of, or leads into. Null at its first name.
const clang::Expr* enclosing(const clang::Expr& part) {
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part)) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(name->getDecl());
    return variable != nullptr && is_handle_alias(*variable) ? variable->getInit() : nullptr;
  }
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&part)) {
    return member->getBase();
  }
  if (const auto* item = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part)) {
    return item->getBase();
  }
  if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&part)) {
    return method->getImplicitObjectArgument();
  }
  if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&part)) {
    return call->getArg(0);
  }
  if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(&part)) {
    return sum->getType()->isPointerType() ? sum->getLHS() : nullptr;
  }
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&part);
  return unary == nullptr ? nullptr : unary->getSubExpr();
}

void note_write(const clang::Expr* place, Effects& effects, bool is_constant = false) {
  for (; place != nullptr; place = enclosing(*place)) {
    place = place->IgnoreParenCasts();
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(place)) {
      if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl())) {
        effects.written.insert(field);
        if (!is_constant) {
          effects.derived.insert(field);
        }
      }
    } else if (const std::optional<unsigned> index = parameter_named_by(place)) {
      effects.written_through.insert(*index);
    }
  }
}

/// A method that only shows a part of its object changes nothing by itself.
bool may_change_object(const clang::CXXMethodDecl& method) {
  const QualType result = method.getReturnType();
  const bool shows_part = method.getOverloadedOperator() == clang::OO_Subscript ||
                          (lets_write(result) && is_number(object_of(result)));
  return method.isInstance() && !method.isConst() && !shows_part;
}

void note_call(const clang::CallExpr& call, const clang::FunctionDecl& callee,
               const Effects& within, Effects& effects) {
  effects.written.insert(within.written.begin(), within.written.end());
  effects.derived.insert(within.derived.begin(), within.derived.end());
  effects.mentioned.insert(within.mentioned.begin(), within.mentioned.end());
  llvm::ArrayRef<const clang::Expr*> arguments(call.getArgs(), call.getNumArgs());
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee)) {
    if (may_change_object(*method)) {
      note_write(enclosing(call), effects);
    }
    arguments = arguments.drop_front(llvm::isa<clang::CXXOperatorCallExpr>(call) ? 1 : 0);
  }
  for (unsigned at = 0; at < std::min<std::size_t>(arguments.size(), callee.getNumParams()); ++at) {
    if (lets_write(callee.getParamDecl(at)->getType()) &&
        (!within.is_known || within.written_through.contains(at))) {
      note_write(arguments[at], effects);
    }
    if (const auto index = parameter_named_by(arguments[at]);
        index && within.indexed.contains(at)) {
      effects.indexed.insert(*index);
    }
  }
}

/// The object, if the statement gives the whole of it a new value.
const clang::Expr* replaced_by(const clang::Stmt& statement) {
  if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&statement)) {
    const auto* view = llvm::dyn_cast<clang::CXXMemberCallExpr>(call->getArg(0)->IgnoreImplicit());
    const bool is_whole = view != nullptr && view->getMethodDecl() != nullptr &&
                          plain_name_of(*view->getMethodDecl()) == "noalias";
    return call->getOperator() != clang::OO_Equal ? nullptr
           : is_whole                             ? enclosing(*view)
                                                  : call->getArg(0);
  }
  const auto* call = llvm::dyn_cast<clang::CXXMemberCallExpr>(&statement);
  return call != nullptr && call->getMethodDecl() != nullptr &&
                 is_in_list(plain_name_of(*call->getMethodDecl()), "resize clear assign")
             ? enclosing(*call)
             : nullptr;
}

void note_replacements(const clang::FunctionDecl& function, Effects& effects) {
  std::set<unsigned> seen;
  any_statement(function, [&](const clang::Stmt& statement) {
    if (const clang::Expr* object = replaced_by(statement)) {
      const std::optional<unsigned> index = parameter_named_by(object);
      int uses = 0;
      if (index && !seen.contains(*index) &&
          !any_statement(&statement, [&](const clang::Stmt& part) {
            const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
            return name != nullptr && parameter_named_by(name) == index && ++uses > 1;
          })) {
        effects.replaced.insert(*index);
      }
    } else if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) {
      seen.insert(parameter_named_by(name).value_or(function.getNumParams()));
    }
    return false;
  });
}

void note_operation(const clang::Stmt& statement, Effects& effects) {
  const clang::Expr* walked = nullptr;
  if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&statement)) {
    note_write(
        binary->isAssignmentOp() ? binary->getLHS() : nullptr, effects,
        binary->getOpcode() == clang::BO_Assign &&
            llvm::isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CXXBoolLiteralExpr>(
                binary->getRHS()->IgnoreParenCasts()));
    walked = binary->isAdditiveOp() ? binary->getLHS() : nullptr;
  } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement)) {
    walked = unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
    note_write(walked, effects);
  } else if (const auto* item = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement)) {
    walked = item->getBase();
  } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement)) {
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl())) {
      effects.mentioned.insert(field);
    }
  } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* alias = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (alias != nullptr && lets_write(alias->getType()) && !is_handle_alias(*alias)) {
        note_write(alias->getInit(), effects);
      }
    }
  }
  if (const auto index = walked == nullptr || !walked->getType()->isPointerType()
                             ? std::nullopt
                             : parameter_named_by(walked)) {
    effects.indexed.insert(*index);
  }
}

std::optional<std::int64_t> final_status_of(const clang::FunctionDecl& function) {
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.getBody());
  const auto* last =
      llvm::dyn_cast_if_present<clang::ReturnStmt>(body == nullptr ? nullptr : body->body_back());
  clang::Expr::EvalResult folded;
  return last != nullptr && last->getRetValue() != nullptr &&
                 last->getRetValue()->EvaluateAsInt(folded, function.getASTContext())
             ? folded.Val.getInt().tryExtValue()
             : std::nullopt;
}

} // namespace

const Effects& EffectFinder::of(const clang::FunctionDecl& function) {
  constexpr int deepest_call = 64;
  const auto [known, is_new] = known_.try_emplace(function.getCanonicalDecl());
  Effects& effects = known->second;
  if (!is_new || function.getBody() == nullptr || depth_ == deepest_call ||
      function.getASTContext().getSourceManager().isInSystemHeader(function.getLocation())) {
    return effects;
  }
  effects.is_known = true;
  effects.final_status = final_status_of(function);
  note_replacements(function, effects);
  ++depth_;
  any_statement(function, [&](const clang::Stmt& statement) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    if (call == nullptr) {
      note_operation(statement, effects);
    } else if (const clang::FunctionDecl* callee = call->getDirectCallee()) {
      note_call(*call, *callee, of(*callee), effects);
    }
    return false;
  });
  if (const auto* constructor =
          llvm::dyn_cast<clang::CXXConstructorDecl>(function.getDefinition())) {
    for (const clang::CXXCtorInitializer* one : constructor->inits()) {
      if (any_statement(one->getInit(), [](const clang::Stmt& part) {
            const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&part);
            return name != nullptr && parameter_named_by(name);
          })) {
        const auto fields = one->isAnyMemberInitializer()
                                ? std::vector<const clang::FieldDecl*>{one->getAnyMember()}
                                : fields_of(one->getInit()->getType());
        effects.derived.insert(fields.begin(), fields.end());
      }
    }
  }
  --depth_;
  return effects;
}

} // namespace metarel::extractor
