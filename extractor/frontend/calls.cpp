#include "extractor/frontend/calls.h"

#include "extractor/frontend/unit/types.h"
#include "harness/call_writer.h"

#include <clang/AST/RecordLayout.h>
#include <clang/Basic/TargetInfo.h>

namespace metarel::extractor {
namespace {

using clang::QualType;

/// Describes types for the harness. Each gets a typedef, as many have no name that text could use.
class TypeReader {
public:
  explicit TypeReader(clang::Sema& sema) : sema_(sema), context_(sema.Context) {}

  std::optional<FunctionType> read(const clang::FunctionDecl& function) {
    const auto* prototype =
        function.getType().getCanonicalType()->getAs<clang::FunctionProtoType>();
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (prototype == nullptr || prototype->isVariadic() || prototype->getNumParams() == 0 ||
        (method != nullptr && !method->isStatic())) {
      return std::nullopt;
    }
    FunctionType made;
    std::vector<QualType> parameters;
    for (QualType parameter : prototype->param_types()) {
      if (parameter->isVariablyModifiedType() && parameter->isPointerType()) {
        parameter = context_.getPointerType(item_of(parameter));
      }
      parameters.push_back(parameter);
      made.parameters.push_back(read_passed(parameter));
    }
    if (const QualType result = prototype->getReturnType(); !result->isVoidType()) {
      made.result = read_passed(result);
    }
    const auto is_opaque = [](const Type& type) { return type.kind == Type::Kind::opaque; };
    if (llvm::any_of(made.parameters, is_opaque) || (made.result && is_opaque(*made.result))) {
      return std::nullopt;
    }
    clang::FunctionProtoType::ExtProtoInfo convention(prototype->getCallConv());
    made.name =
        name_for(context_.getFunctionType(prototype->getReturnType(), parameters, convention));
    return made;
  }

private:
  /// Only a parameter's own pointer is followed to a struct with further pointers.
  Type read_passed(QualType passed) {
    Type type = read(passed);
    if (type.kind == Type::Kind::pointer && type.parts.empty()) {
      point(type, item_of(passed));
    }
    if (passed->isReferenceType()) {
      type.passing = passed->isLValueReferenceType() ? Type::Passing::reference
                                                     : Type::Passing::rvalue_reference;
    }
    // A constructor of the user's might copy what the fields do not yet describe rightly.
    const clang::CXXRecordDecl* record = passed->getAsCXXRecordDecl();
    const bool copies_deeply = type.kind == Type::Kind::record && record != nullptr &&
                               library_name_of(passed).empty() && !is_flat(passed) &&
                               !record->canPassInRegisters() && !record->hasSimpleMoveConstructor();
    const bool is_unbuilt = passed->isReferenceType() && type.parts.empty();
    return copies_deeply || is_unbuilt || passed->isVariablyModifiedType() ? Type{} : type;
  }

  /// The rows of a variable-length array are just its numbers.
  QualType item_of(QualType pointer) const {
    QualType item = pointer->getPointeeType();
    while (item->isArrayType() && (item->isVariablyModifiedType() || item->isIncompleteType())) {
      item = context_.getAsArrayType(item)->getElementType();
    }
    return item;
  }

  void point(Type& pointer, QualType item) {
    if (const Type& pointee = read(item); pointee.kind != Type::Kind::opaque) {
      pointer.parts = {pointee};
    }
  }

  std::string name_for(QualType type) {
    std::string& name = names_[type.getAsOpaquePtr()];
    if (name.empty()) {
      name = "metarel_type_" + std::to_string(names_.size());
      sema_.PushOnScopeChains(clang::TypedefDecl::Create(context_,
                                                         context_.getTranslationUnitDecl(), {}, {},
                                                         &context_.Idents.get(name),
                                                         context_.getTrivialTypeSourceInfo(type)),
                              sema_.TUScope);
    }
    return name;
  }

  /// A reference is described as the pointer that it is stored as.
  const Type& read(QualType written) {
    clang::Qualifiers dropped;
    QualType type = context_.getUnqualifiedArrayType(
        written.getCanonicalType().getAtomicUnqualifiedType(), dropped);
    type = type->isReferenceType() ? context_.getPointerType(type->getPointeeType()) : type;
    const auto [known, is_new] = types_.try_emplace(type.getAsOpaquePtr());
    if (is_new && !type->isIncompleteType() && type->isObjectType() &&
        !type->isVariablyModifiedType()) {
      known->second = read_complete(type);
    }
    return known->second;
  }

  Type read_complete(QualType source) {
    Type type{.name = name_for(source),
              .size = static_cast<std::size_t>(context_.getTypeSizeInChars(source).getQuantity())};
    const auto hold = [&](Type::Kind kind, QualType item, std::size_t count) {
      point(type, item);
      type.kind = type.parts.empty() ? Type::Kind::opaque : kind;
      type.count = count;
    };
    if (source->isIntegralOrEnumerationType() || source->isRealFloatingType()) {
      type.kind = Type::Kind::number;
      type.number = source->isRealFloatingType() ? NumberType::float64 : NumberType::int64;
    } else if (source->isPointerType()) {
      type.kind = Type::Kind::pointer;
      const QualType item = item_of(source);
      if (is_flat(item) || item->isPointerType() || library_name_of(item) == "vector") {
        point(type, item);
      }
    } else if (const auto* array = context_.getAsConstantArrayType(source)) {
      hold(Type::Kind::array, array->getElementType(), array->getZExtSize());
    } else if (const auto* lanes = source->getAs<clang::VectorType>()) {
      hold(Type::Kind::simd, lanes->getElementType(), lanes->getNumElements());
    } else if (const auto* complex = source->getAs<clang::ComplexType>()) {
      type.kind = Type::Kind::complex;
      add_member(type, complex->getElementType(), "real", "", 0);
      add_member(type, complex->getElementType(), "imag", "", type.size / 2);
    } else if (source->isRecordType() && !read_library_class(type, source)) {
      read_record(type, source);
    }
    return type;
  }

  /// False for a class that is no more than its members.
  bool read_library_class(Type& type, QualType source) {
    const llvm::StringRef name = library_name_of(source);
    const auto* instance = llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(
        source->getAsCXXRecordDecl());
    if (name.empty() || instance == nullptr || instance->isEmpty() || name == "pair" ||
        name == "complex" || name == "back_insert_iterator") {
      return !name.empty() && instance == nullptr && !source->getAsCXXRecordDecl()->isEmpty();
    }
    const clang::TemplateArgumentList& arguments = instance->getTemplateArgs();
    if (name == "tuple") {
      type.kind = Type::Kind::record;
      for (const clang::TemplateArgument& argument : arguments[0].pack_elements()) {
        const std::string index = std::to_string(type.parts.size());
        add_member(type, argument.getAsType(), index, "::std::get<" + index + ">(*object)", 0);
        type.kind = argument.getAsType()->isReferenceType() ? Type::Kind::opaque : type.kind;
      }
      return true;
    }
    QualType item = arguments[0].getKind() == clang::TemplateArgument::Type
                        ? arguments[0].getAsType()
                        : context_.VoidTy;
    Type::Kind kind = Type::Kind::opaque;
    if (name == "vector" && (is_flat(item) || library_name_of(item) == "vector")) {
      kind = item->isBooleanType() ? Type::Kind::bits : Type::Kind::vector;
    } else if (name == "span" && is_flat(item)) {
      kind = Type::Kind::span;
    } else if ((name == "__normal_iterator" || name == "__wrap_iter") && item->isPointerType()) {
      item = item->getPointeeType();
      kind = is_flat(item) ? Type::Kind::iterator : kind;
    } else if (name == "array") {
      kind = Type::Kind::array;
      type.count = arguments[1].getAsIntegral().getZExtValue();
    } else if (name == "optional") {
      kind = Type::Kind::optional;
    }
    if (kind != Type::Kind::opaque) {
      point(type, item);
      type.kind = type.parts.empty() ? Type::Kind::opaque : kind;
    }
    return true;
  }

  void read_record(Type& type, QualType source) {
    const clang::RecordDecl& record = *source->getAsRecordDecl()->getDefinition();
    const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
    if (derived != nullptr && derived->isDynamicClass()) {
      return;
    }
    type.kind = record.isUnion() ? Type::Kind::overlay : Type::Kind::record;
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (unsigned at = 0; derived != nullptr && at < derived->getNumBases(); ++at) {
      const QualType base = derived->bases_begin()[at].getType();
      add_member(type, base, "", "",
                 static_cast<std::size_t>(
                     layout.getBaseClassOffset(base->getAsCXXRecordDecl()).getQuantity()));
    }
    for (const clang::FieldDecl* field : record.fields()) {
      const std::string name = field->getName().str();
      const bool is_wrapped =
          library_name_of(source) == "complex" && field->getType()->isAnyComplexType();
      if (!field->isBitField()) {
        add_member(type, field->getType(), is_wrapped ? "" : name,
                   name.empty() || field->getType()->isReferenceType() ? "" : "object->" + name,
                   layout.getFieldOffset(field->getFieldIndex()) / context_.getCharWidth());
      }
    }
  }

  void add_member(Type& record, QualType source, const std::string& field,
                  const std::string& access, std::size_t offset) {
    Type& member = record.parts.emplace_back(read(source));
    member.field = field;
    member.access = access;
    member.offset = offset;
  }

  clang::Sema& sema_;
  clang::ASTContext& context_;
  std::map<const void*, std::string> names_;
  std::map<const void*, Type> types_;
};

} // namespace

std::map<const clang::FunctionDecl*, std::string>
add_calls(llvm::ArrayRef<clang::FunctionDecl*> functions, Extender& extender) {
  clang::Sema& sema = extender.sema();
  const clang::TargetInfo& target = sema.Context.getTargetInfo();
  std::map<const clang::FunctionDecl*, std::string> entries;
  if (target.getTriple().getArch() != llvm::Triple::x86_64) {
    return entries;
  }
  const bool is_cpp = sema.getLangOpts().CPlusPlus;
  harness::CallWriter writer({is_cpp ? Language::cpp : Language::c,
                              &target.getLongDoubleFormat() == &llvm::APFloat::x87DoubleExtended(),
                              "__attribute__((nodebug)) "});
  TypeReader reader(sema);
  std::map<std::string, std::string> by_type;
  for (const clang::FunctionDecl* function : functions) {
    if (const std::optional<FunctionType> type = reader.read(*function)) {
      std::string& entry = by_type[type->name];
      entry = entry.empty() ? writer.add_entry(*type) : entry;
      entries[function] = entry;
    }
  }
  if (entries.empty()) {
    return entries;
  }
  extender.stop_macros();
  const_cast<clang::LangOptions&>(sema.getLangOpts()).AccessControl = 0;
  const std::string text = is_cpp ? "extern \"C\" {\n" + writer.text() + "}" : writer.text();
  if (extender.attempt([&] { extender.declare(writer.prelude() + text); })) {
    entries.clear();
  }
  return entries;
}

} // namespace metarel::extractor
