#include "extractor/frontend/unit/types.h"

#include "core/text.h"
#include "extractor/frontend/unit/syntax.h"

namespace metarel::extractor {
namespace {

bool has_only_public_parts(const clang::CXXRecordDecl& record) {
  return !record.hasPrivateFields() && !record.hasProtectedFields() &&
         llvm::all_of(record.bases(), [](const clang::CXXBaseSpecifier& base) {
           const clang::CXXRecordDecl& inner = *base.getType()->getAsCXXRecordDecl();
           return inner.isEmpty() ||
                  (base.getAccessSpecifier() == clang::AS_public && has_only_public_parts(inner));
         });
}

/// Whether it does more than copy, as one that normalises a direction does.
bool calls_a_function(const clang::CXXConstructorDecl& constructor) {
  const clang::FunctionDecl* pattern = constructor.getTemplateInstantiationPattern();
  return any_statement(pattern == nullptr ? constructor : *pattern, [](const clang::Stmt& part) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&part);
    return call != nullptr && !llvm::isa<clang::CXXOperatorCallExpr>(call) &&
           !call->isCallToStdMove();
  });
}

/// Whether its constructors take numbers, but always fewer than it holds, or compute its parts.
bool derives_fields(const clang::CXXRecordDecl& record, QualType type) {
  constexpr std::size_t longest_vector = 4;
  std::size_t held = 0;
  for (const clang::FieldDecl* field : fields_of(type)) {
    const std::size_t count = block_in(field->getType()).value_or(Block{}).count;
    // A constructor that fills a matrix from a few numbers makes only special ones.
    if (count > longest_vector) {
      return false;
    }
    held = record.isUnion() ? std::max(held, count) : held + count;
  }
  std::size_t most = 0;
  std::size_t most_copied = 0;
  const bool has_parts =
      fields_of(type).size() > 1 && llvm::any_of(fields_of(type), [](const auto* field) {
        return field->getType()->isRecordType() && !field->getName().empty();
      });
  for (const clang::CXXConstructorDecl* constructor : record.ctors()) {
    std::size_t taken = 0;
    for (const clang::ParmVarDecl* parameter : constructor->parameters()) {
      const QualType given = bare(parameter->getType());
      // A register is taken as it is, spare lanes and all.
      if (given != type && !given->isVectorType() && !given->isPointerType()) {
        taken += block_in(given).value_or(Block{}).count;
      }
    }
    if (constructor->getAccess() == clang::AS_public) {
      most = std::max(most, taken);
      most_copied = std::max(most_copied, has_parts && calls_a_function(*constructor) ? 0 : taken);
    }
  }
  const bool only_spreads = most == 1 && llvm::all_of(fields_of(type), [](const auto* field) {
                              return !is_number(field->getType()) || field->getName().size() < 3;
                            });
  return most > 0 && most_copied < held && !only_spreads;
}

} // namespace

QualType bare(QualType type) {
  return type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
}

QualType object_of(QualType type) {
  return bare(bare(type)->isPointerType() ? bare(type)->getPointeeType() : type);
}

bool lets_write(QualType type) {
  return (type->isPointerType() || type->isLValueReferenceType()) &&
         !type->getPointeeType().getCanonicalType().isConstQualified();
}

llvm::StringRef library_name_of(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const auto* space =
      record == nullptr ? nullptr : llvm::dyn_cast<clang::NamespaceDecl>(record->getDeclContext());
  return space != nullptr && (record->isInStdNamespace() || space->getName() == "__gnu_cxx")
             ? record->getName()
             : "";
}

std::vector<clang::TemplateArgument> template_arguments_of(QualType type) {
  std::vector<clang::TemplateArgument> arguments;
  if (const auto* instance = llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(
          type->getAsCXXRecordDecl())) {
    for (const clang::TemplateArgument& argument : instance->getTemplateArgs().asArray()) {
      llvm::append_range(arguments, argument.getKind() == clang::TemplateArgument::Pack
                                        ? argument.pack_elements()
                                        : llvm::ArrayRef(argument));
    }
  }
  return arguments;
}

std::vector<const clang::FieldDecl*> fields_of(QualType type) {
  std::vector<const clang::FieldDecl*> fields;
  if (!type->isRecordType() || type->isIncompleteType()) {
    return fields;
  }
  if (const clang::CXXRecordDecl* derived = type->getAsCXXRecordDecl()) {
    for (const clang::CXXBaseSpecifier& base : derived->bases()) {
      llvm::append_range(fields, fields_of(base.getType()));
    }
  }
  llvm::append_range(fields, type->getAsRecordDecl()->getDefinition()->fields());
  return fields;
}

bool is_flat(QualType type) {
  const QualType item(type->getBaseElementTypeUnsafe(), 0);
  if (!item->isRecordType() || item->isIncompleteType()) {
    return item->isArithmeticType() || item->isEnumeralType() || item->isVectorType() ||
           item->isAtomicType();
  }
  return llvm::all_of(fields_of(item), [](auto* field) { return is_flat(field->getType()); });
}

std::optional<Block> block_in(QualType type) {
  type = bare(type);
  const auto times = [](std::size_t count, QualType item) {
    const std::optional<Block> part = block_in(item);
    return part ? std::optional(Block{part->number, part->count * count}) : std::nullopt;
  };
  if (const auto* array = llvm::dyn_cast<clang::ConstantArrayType>(type)) {
    return times(array->getZExtSize(), array->getElementType());
  }
  if (const auto* lanes = llvm::dyn_cast<clang::VectorType>(type)) {
    return times(lanes->getNumElements(), lanes->getElementType());
  }
  if (const auto* complex = llvm::dyn_cast<clang::ComplexType>(type)) {
    return times(2, complex->getElementType());
  }
  std::optional<Block> whole = is_number(type) ? std::optional(Block{type}) : std::nullopt;
  for (const clang::FieldDecl* field : fields_of(type)) {
    if (field->isBitField() ||
        (is_padding_name(field->getName()) && field->getType()->isRealFloatingType())) {
      continue;
    }
    const std::optional<Block> part = block_in(field->getType());
    if (type->isUnionType()) {
      whole = part && (!whole || part->count > whole->count) ? part : whole;
    } else if (!part || (whole && whole->number != part->number)) {
      return std::nullopt;
    } else {
      whole = Block{part->number, part->count + (whole ? whole->count : 0)};
    }
  }
  return whole;
}

bool is_open(QualType type) {
  if (!type->isRecordType() || type->isIncompleteType() || !library_name_of(type).empty()) {
    return false;
  }
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record == nullptr || (!record->isDynamicClass() && has_only_public_parts(*record) &&
                               !derives_fields(*record, bare(type)));
}

bool is_plain(QualType type, int depth) {
  constexpr int deepest_link = 3;
  type = bare(type);
  if (type->isPointerType()) {
    return !type->isFunctionPointerType() &&
           (depth == deepest_link || is_plain(type->getPointeeType(), depth + 1));
  }
  if (type->isArrayType()) {
    return is_plain(QualType(type->getArrayElementTypeNoTypeQual(), 0), depth);
  }
  const llvm::StringRef name = library_name_of(type);
  if (!type->isRecordType() || (name.empty() && type->isIncompleteType())) {
    return !type->isFunctionType();
  }
  if (name.empty()) {
    return is_open(type) && llvm::all_of(fields_of(type), [&](const clang::FieldDecl* field) {
             return is_plain(field->getType(), depth);
           });
  }
  std::vector<clang::TemplateArgument> arguments = template_arguments_of(type);
  if (is_in_list(name, "vector span array __normal_iterator __wrap_iter")) {
    const QualType item = object_of(arguments.front().getAsType());
    return is_plain(item, depth) && (block_in(item) || library_name_of(item) == "vector");
  }
  return is_in_list(name, "pair tuple complex optional back_insert_iterator") &&
         llvm::all_of(arguments, [&](auto& part) { return is_plain(part.getAsType(), depth); });
}

} // namespace metarel::extractor
