#include "extractor/frontend/adapters/script.h"

#include <clang/AST/ASTContext.h>

namespace metarel::extractor {

Speller::Speller(const clang::ASTContext& unit) : context(unit), policy_(unit.getLangOpts()) {
  policy_.SuppressUnwrittenScope = 1;
  policy_.UsePreferredNames = 0;
  policy_.PrintCanonicalTypes = 1;
}

std::string Speller::spell(QualType type, std::string identifier) {
  note(type);
  type.getCanonicalType().getAsStringInternal(identifier, policy_);
  return identifier;
}

std::string Speller::name_of(const clang::FunctionDecl& function, bool is_qualified,
                             bool has_arguments) {
  used.insert(&function);
  std::string name;
  llvm::raw_string_ostream text(name);
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
      method != nullptr && is_qualified) {
    text << spell(context.getRecordType(method->getParent())) << "::";
  } else if (is_qualified &&
             function.getFirstDecl()->getFriendObjectKind() == clang::Decl::FOK_None) {
    function.printNestedNameSpecifier(text, policy_);
  }
  if (const auto* conversion = llvm::dyn_cast<clang::CXXConversionDecl>(&function)) {
    text << "operator " << spell(conversion->getConversionType());
    return name;
  }
  text << function.getNameAsString();
  if (const auto* arguments = function.getTemplateSpecializationArgs();
      arguments != nullptr && has_arguments) {
    text << (name.ends_with('<') ? " " : "");
    clang::printTemplateArgumentList(text, arguments->asArray(), policy_);
  }
  return name;
}

void Speller::note(QualType type) {
  type = bare(type);
  if (type->isPointerType() || type->isArrayType()) {
    note(QualType(type->getPointeeOrArrayElementType(), 0));
  } else if (const clang::TagDecl* tag = type->getAsTagDecl(); tag != nullptr && used.insert(tag)) {
    for (const clang::TemplateArgument& argument : template_arguments_of(type)) {
      if (argument.getKind() == clang::TemplateArgument::Type) {
        note(argument.getAsType());
      }
    }
  }
}

Script::Script(const clang::ASTContext& unit, std::string symbol)
    : Speller(unit), adapter{.symbol = std::move(symbol)} {}

std::string Script::fresh(const std::string& wish) {
  std::string stem = wish.starts_with("this")     ? "self" + wish.substr(4)
                     : wish.starts_with("return") ? "output" + wish.substr(6)
                                                  : wish;
  std::ranges::replace(stem, '.', '_');
  const auto hides_something = [&](const std::string& name) {
    const clang::IdentifierInfo& word = context.Idents.get(name);
    const auto is_users = [&](const clang::NamedDecl* found) {
      return !context.getSourceManager().isInSystemHeader(found->getLocation());
    };
    // An exported adapter is C++, even if it was written for C.
    return word.getTokenID() != clang::tok::identifier || word.hadMacroDefinition() ||
           llvm::is_contained({"class", "new", "delete", "template", "operator", "private"},
                              name) ||
           llvm::any_of(context.getTranslationUnitDecl()->lookup(&word), is_users);
  };
  std::string name = hides_something(stem) ? stem + '_' : stem;
  for (int number = 2; !identifiers_.insert(name).second; ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

std::string Script::add(Adapter::Parameter parameter) {
  for (const std::string wish = parameter.name;;) {
    const auto taken =
        std::ranges::find(adapter.parameters, parameter.name, &Adapter::Parameter::name);
    if (taken == adapter.parameters.end()) {
      break;
    }
    // What sized the object also sizes its use, as a block's length does.
    if (taken->use == Use::size && taken->item == parameter.item &&
        parameter.passing == Passing::value && parameter.identifier.empty()) {
      return taken->identifier;
    }
    parameter.name = parameter.name == wish && parameter.use == Use::reading ? wish + "_after"
                                                                             : parameter.name + '2';
  }
  if (parameter.identifier.empty()) {
    parameter.identifier = fresh(parameter.name);
  }
  return adapter.parameters.emplace_back(std::move(parameter)).identifier;
}

std::string Script::add(Adapter::Parameter parameter, QualType type) {
  const bool is_pointer = bare(type)->isPointerType();
  const bool is_shared = lets_write(type) || type->isRValueReferenceType();
  QualType item = is_pointer ? bare(type)->getPointeeType() : type.getNonReferenceType();
  if (is_pointer || is_shared || (is_cpp() && !is_number(item))) {
    parameter.passing = is_pointer ? Passing::pointer : Passing::reference;
    parameter.is_const = is_pointer
                             ? context.getBaseElementType(item).isConstQualified()
                             : !is_shared || context.getBaseElementType(item).isConstQualified();
  }
  while (const auto* array = context.getAsConstantArrayType(item)) {
    parameter.extents += '[' + std::to_string(array->getZExtSize()) + ']';
    item = array->getElementType();
  }
  parameter.item = spell(bare(item));
  return add(std::move(parameter));
}

void Script::loop(const std::string& bound, llvm::function_ref<void(const std::string&)> body) {
  const std::size_t depth = indent_.size() / 2;
  if (depth == indices_.size()) {
    indices_.push_back(fresh(std::string(1, static_cast<char>('i' + (depth % 4)))));
  }
  const std::string index = indices_[depth];
  const std::string head =
      "for (int " + index + " = 0; " + index + " < " + bound + "; ++" + index + ") ";
  const std::string before = std::exchange(adapter.body, "");
  indent_ += "  ";
  body(index);
  indent_.resize(2 * depth);
  const std::string inner = std::exchange(adapter.body, before);
  line(head + (std::ranges::count(inner, '\n') == 1 ? llvm::StringRef(inner).trim().str()
                                                    : "{\n" + inner + indent_ + '}'));
}

} // namespace metarel::extractor
