#include "extractor/signature/source_type.h"

#include "core/text.h"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <algorithm>

namespace metarel::extractor::signature {
namespace {

namespace dwarf = llvm::dwarf;

bool is_transparent(unsigned tag) {
  return tag == dwarf::DW_TAG_typedef || tag == dwarf::DW_TAG_const_type ||
         tag == dwarf::DW_TAG_volatile_type || tag == dwarf::DW_TAG_restrict_type ||
         tag == dwarf::DW_TAG_atomic_type || tag == dwarf::DW_TAG_template_alias;
}

/// The name of a standard library class without its template arguments, and otherwise nothing.
llvm::StringRef library_name(const llvm::DIType& type) {
  llvm::StringRef outermost;
  for (const llvm::DIScope* scope = type.getScope(); scope != nullptr; scope = scope->getScope()) {
    if (llvm::isa<llvm::DINamespace>(scope)) {
      outermost = scope->getName();
    }
  }
  return outermost == "std" || outermost == "__gnu_cxx" ? type.getName().split('<').first : "";
}

std::string qualified_name_of(const llvm::DIType& type) {
  std::string name = type.getName().str();
  for (const llvm::DIScope* scope = type.getScope(); scope != nullptr; scope = scope->getScope()) {
    const auto* space = llvm::dyn_cast<llvm::DINamespace>(scope);
    const bool is_written =
        space != nullptr ? !space->getExportSymbols() : llvm::isa<llvm::DIType>(scope);
    if (is_written && !scope->getName().empty()) {
      name = scope->getName().str() + "::" + name;
    }
  }
  return name;
}

bool is_complex_number(const llvm::DIType* type) {
  const auto* basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(type);
  return basic != nullptr && basic->getEncoding() == dwarf::DW_ATE_complex_float;
}

NumberType floating_type_of(std::size_t size, llvm::StringRef name) {
  if (size > sizeof(double)) {
    return name.contains("128") ? NumberType::float128 : NumberType::long_double;
  }
  if (size == sizeof(double)) {
    return NumberType::float64;
  }
  if (size == sizeof(float)) {
    return NumberType::float32;
  }
  return name == "__bf16" ? NumberType::bfloat16 : NumberType::float16;
}

NumberType integer_type_of(std::size_t size, bool has_sign) {
  using enum NumberType;
  for (const NumberType type : {int8, uint8, int16, uint16, int32, uint32, int64, uint64}) {
    if (size_of(type) >= size && is_signed(type) == has_sign) {
      return type;
    }
  }
  return has_sign ? int128 : uint128;
}

SourceType::Kind kind_of_class(const llvm::DICompositeType& type) {
  using enum SourceType::Kind;
  const llvm::StringRef name = library_name(type);
  if (name == "function") {
    return function;
  }
  if (type.isForwardDecl() || type.getVTableHolder() != nullptr) {
    return opaque;
  }
  if (name == "vector") {
    // An allocator with a state of its own needs a constructor.
    const bool is_bits = type.getName().starts_with("vector<bool,");
    return type.getSizeInBits() == 3 * 64 || is_bits ? vector : opaque;
  }
  if (name == "array" || name == "span") {
    return name == "array" ? array : span;
  }
  if (name == "__normal_iterator" || name == "__wrap_iter") {
    return pointer;
  }
  const bool is_plain = name.empty() || name == "pair" || name == "complex" || name == "tuple" ||
                        name == "_Tuple_impl" || name == "_Head_base" ||
                        name == "back_insert_iterator" || name == "optional" ||
                        (type.getSizeInBits() <= 8 && name != "byte");
  return is_plain ? record : opaque;
}

/// The `bool` that lies somewhere within a `std::optional`.
const llvm::DIType* engaged_flag_in(const llvm::DIType* type, int depth = 0) {
  constexpr int deepest_base = 8;
  const auto* record = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  for (const llvm::DINode* node :
       record != nullptr && depth < deepest_base ? record->getElements() : llvm::DINodeArray()) {
    if (const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(node)) {
      const llvm::DIType* base = member->getBaseType();
      if (const auto* flag =
              member->getName().contains("_engaged") ? base : engaged_flag_in(base, depth + 1)) {
        return flag;
      }
    }
  }
  return nullptr;
}

/// Of a union's members, the first of the largest; but numbers of one type before others, and
/// then one with a name.
std::vector<Field> representative_of(std::vector<Field> members) {
  const auto rank = [](const Field& field) {
    return std::tuple(field.type.size(), field.type.block().has_value(), !field.name.empty());
  };
  const auto best = std::ranges::max_element(members, {}, rank);
  return best == members.end() ? members : std::vector{*best};
}

/// Puts the fields of bases and anonymous members in their place.
std::vector<Field> flattened_fields(std::vector<Field> members) {
  std::vector<Field> fields;
  for (Field& member : members) {
    if (!member.name.empty() || !member.type.is(SourceType::Kind::record)) {
      fields.push_back(std::move(member));
      continue;
    }
    for (Field& part : member.type.fields()) {
      part.offset += member.offset;
      fields.push_back(std::move(part));
    }
  }
  return fields;
}

} // namespace

SourceType::SourceType(const llvm::DIType* type) : type_(type) {
  while (type_ != nullptr && is_transparent(type_->getTag())) {
    is_const_ = is_const_ || type_->getTag() == dwarf::DW_TAG_const_type;
    alias_ = type_->getTag() == dwarf::DW_TAG_typedef ? type_ : alias_;
    alignment_ = std::max<std::size_t>(alignment_, type_->getAlignInBytes());
    type_ = llvm::cast<llvm::DIDerivedType>(type_)->getBaseType();
  }
  alignment_ = std::max<std::size_t>(alignment_, type_ == nullptr ? 1 : type_->getAlignInBytes());
  kind_ = classify();
}

SourceType::Kind SourceType::classify() const {
  if (type_ == nullptr) {
    return Kind::nothing;
  }
  switch (type_->getTag()) {
  case dwarf::DW_TAG_base_type:
    // Clang's encoding of a complex integer.
    if (llvm::cast<llvm::DIBasicType>(type_)->getEncoding() == dwarf::DW_ATE_lo_user) {
      return Kind::opaque;
    }
    return is_complex_number(type_) && depth_ == 0 ? Kind::record : Kind::number;
  case dwarf::DW_TAG_enumeration_type:
    return Kind::number;
  case dwarf::DW_TAG_pointer_type:
  case dwarf::DW_TAG_reference_type:
  case dwarf::DW_TAG_rvalue_reference_type:
    return Kind::pointer;
  case dwarf::DW_TAG_subroutine_type:
    return Kind::function;
  case dwarf::DW_TAG_array_type:
    return Kind::array;
  case dwarf::DW_TAG_structure_type:
  case dwarf::DW_TAG_class_type:
  case dwarf::DW_TAG_union_type:
    return kind_of_class(*composite());
  default:
    return Kind::opaque;
  }
}

const llvm::DICompositeType* SourceType::composite() const {
  return llvm::dyn_cast_or_null<llvm::DICompositeType>(type_);
}

SourceType SourceType::inner() const {
  SourceType part = *this;
  ++part.depth_;
  part.kind_ = part.classify();
  return part;
}

SourceType SourceType::template_argument(unsigned index) const {
  const auto arguments = composite()->getTemplateParams();
  return SourceType(index < arguments.size() ? arguments[index]->getType() : nullptr);
}

bool SourceType::is_reference() const {
  return is(Kind::pointer) && composite() == nullptr &&
         type_->getTag() != dwarf::DW_TAG_pointer_type;
}

bool SourceType::is_passed_by_address() const {
  return composite() != nullptr && type_->isTypePassByReference();
}

bool SourceType::is_character() const { return is(Kind::number) && type_->getName() == "char"; }

bool SourceType::is_undescribed() const {
  return is(Kind::opaque) && type_->isForwardDecl() && type_->getSizeInBits() > 0;
}

bool SourceType::has_hidden_fields() const {
  if (is(Kind::array)) {
    return element().has_hidden_fields();
  }
  if (!is(Kind::record) || composite() == nullptr) {
    return false;
  }
  const auto is_hidden = [&](const llvm::DINode* node) {
    const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(node);
    // Debug info leaves out the access that the keyword `class` or `struct` implies.
    return node->getTag() == dwarf::DW_TAG_member && !member->isStaticMember() &&
           (member->isPrivate() || member->isProtected() ||
            (!member->isPublic() && type_->getTag() == dwarf::DW_TAG_class_type));
  };
  return library_name(*type_).empty() && (llvm::any_of(composite()->getElements(), is_hidden) ||
                                          llvm::any_of(members(), [](const Field& field) {
                                            return field.type.has_hidden_fields();
                                          }));
}

bool SourceType::is_union() const { return type_->getTag() == dwarf::DW_TAG_union_type; }

bool SourceType::is_simd() const { return type_->isVector(); }

bool SourceType::has_own_allocator() const {
  const SourceType allocator = template_argument(1);
  return is(Kind::vector) && allocator.type_ != nullptr &&
         library_name(*allocator.type_) != "allocator";
}

SourceType SourceType::flattened() const {
  return is(Kind::array) && count() == 0 ? element().flattened() : *this;
}

std::size_t SourceType::size() const {
  if (type_ == nullptr) {
    return 0;
  }
  if (depth_ > 0) {
    return is(Kind::array) ? count() * element().size() : type_->getSizeInBits() / 16;
  }
  return is(Kind::pointer) && type_->getSizeInBits() == 0 ? sizeof(void*)
                                                          : type_->getSizeInBits() / 8;
}

NumberType SourceType::number() const {
  if (const auto* enumeration = composite()) {
    const SourceType base(enumeration->getBaseType());
    return base.is(Kind::number) ? base.number() : integer_type_of(size(), true);
  }
  switch (llvm::cast<llvm::DIBasicType>(type_)->getEncoding()) {
  case dwarf::DW_ATE_boolean:
    return NumberType::boolean;
  case dwarf::DW_ATE_float:
  case dwarf::DW_ATE_complex_float:
    return floating_type_of(size(), type_->getName());
  case dwarf::DW_ATE_signed:
  case dwarf::DW_ATE_signed_char:
    return integer_type_of(size(), true);
  default:
    return integer_type_of(size(), false);
  }
}

std::vector<Number> SourceType::choices() const {
  if (composite() == nullptr) {
    return number() == NumberType::boolean ? std::vector<Number>{0, 1} : std::vector<Number>{};
  }
  std::vector<Number> values;
  for (const llvm::DINode* node : composite()->getElements()) {
    if (const auto* enumerator = llvm::dyn_cast<llvm::DIEnumerator>(node)) {
      const Number value = enumerator->getValue().roundToDouble(!enumerator->isUnsigned());
      if (std::ranges::find(values, value) == values.end()) {
        values.push_back(value);
      }
    }
  }
  return values;
}

SourceType SourceType::element() const {
  if (composite() == nullptr) {
    return SourceType(llvm::cast<llvm::DIDerivedType>(type_)->getBaseType());
  }
  if (is(Kind::pointer)) {
    const SourceType address = template_argument(0);
    return address.is(Kind::pointer) ? address.element() : SourceType();
  }
  SourceType item = template_argument(0);
  if (type_->getTag() == dwarf::DW_TAG_array_type) {
    const bool has_rows = depth_ + 1 < composite()->getElements().size();
    item = has_rows ? inner() : SourceType(composite()->getBaseType());
  }
  item.is_const_ = item.is_const_ || (is_const_ && !is(Kind::span));
  return item;
}

std::size_t SourceType::count() const {
  const llvm::ConstantInt* value = nullptr;
  if (type_->getTag() == dwarf::DW_TAG_array_type) {
    const auto ranges = composite()->getElements();
    if (const auto* range =
            depth_ < ranges.size() ? llvm::dyn_cast<llvm::DISubrange>(ranges[depth_]) : nullptr) {
      value = llvm::dyn_cast_if_present<llvm::ConstantInt*>(range->getCount());
    }
  } else if (const auto arguments = composite()->getTemplateParams(); arguments.size() == 2) {
    if (const auto* extent = llvm::dyn_cast<llvm::DITemplateValueParameter>(arguments[1])) {
      value = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(extent->getValue());
    }
  }
  return value == nullptr || value->isNegative() ? 0 : value->getZExtValue();
}

std::vector<Field> SourceType::members() const {
  if (composite() == nullptr) {
    return {{"real", inner(), 0}, {"imag", inner(), size() / 2}};
  }
  const llvm::StringRef name = library_name(*type_);
  if (name == "optional") {
    const SourceType value = template_argument(0);
    return {{"value", value, 0}, {"has_value", SourceType(engaged_flag_in(type_)), value.size()}};
  }
  std::vector<Field> found;
  for (const llvm::DINode* node : composite()->getElements()) {
    const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(node);
    const bool is_base = node->getTag() == dwarf::DW_TAG_inheritance;
    if (member == nullptr || member->isStaticMember() ||
        (!is_base && node->getTag() != dwarf::DW_TAG_member)) {
      continue;
    }
    Field field{member->getName().str(), SourceType(member->getBaseType()),
                member->getOffsetInBits() / 8, std::max(member->getAlignInBytes(), 1U),
                member->isBitField()};
    field.type.is_const_ = field.type.is_const_ || is_const_;
    if (name == "complex" && field.type.is(Kind::record)) {
      return field.type.members();
    }
    for (; field.is_bits && 8 * field.offset < member->getOffsetInBits() + member->getSizeInBits();
         ++field.offset) {
      found.push_back(field);
    }
    if (!field.is_bits && (!is_base || field.type.is(Kind::record) || field.type.size() > 1)) {
      found.push_back(std::move(field));
    }
  }
  if (name == "tuple") {
    found = flattened_fields(std::move(found));
    std::ranges::reverse(found);
    for (std::size_t index = 0; index < found.size(); ++index) {
      found[index].name = std::to_string(index);
    }
  }
  return found;
}

std::vector<Field> SourceType::fields() const {
  std::vector<Field> found = members();
  std::erase_if(found, [](const Field& field) {
    return field.is_bits || (field.type.is(Kind::number) && is_floating(field.type.number()) &&
                             is_padding_name(field.name));
  });
  return flattened_fields(is_union() ? representative_of(std::move(found)) : std::move(found));
}

std::optional<SourceType::Block> SourceType::block() const {
  if (is(Kind::number)) {
    return Block{number(), 1};
  }
  std::optional<Block> whole;
  if (is(Kind::array)) {
    whole = element().block();
    if (whole) {
      whole->count *= count();
    }
  } else if (is(Kind::record)) {
    for (const Field& field : fields()) {
      const auto part = field.type.block();
      const std::size_t before = whole ? whole->count : 0;
      const bool is_mode = field.type.is(Kind::number) && !field.type.choices().empty();
      if (!part || is_mode || (whole && whole->type != part->type) ||
          field.offset != before * size_of(part->type)) {
        return std::nullopt;
      }
      whole = Block{part->type, before + part->count};
    }
  }
  return whole && whole->count > 0 ? whole : std::nullopt;
}

std::string SourceType::spelling() const { return declare("", true); }

std::string SourceType::bare_spelling() const { return declare("", false); }

std::string SourceType::declare(const std::string& declarator, bool with_const) const {
  const bool has_const = with_const && is_const_;
  if (is(Kind::pointer) && composite() == nullptr) {
    const bool is_rvalue = type_->getTag() == dwarf::DW_TAG_rvalue_reference_type;
    const char* const lvalue_sign = is_reference() ? "&" : "*";
    return element().declare(fmt::format("{}{}{}", is_rvalue ? "&&" : lvalue_sign,
                                         has_const ? " const" : "", declarator),
                             true);
  }
  const bool binds_loosely = declarator.starts_with('*') || declarator.starts_with('&');
  const std::string bound = binds_loosely ? "(" + declarator + ")" : declarator;
  if (const auto* routine = llvm::dyn_cast_or_null<llvm::DISubroutineType>(type_)) {
    std::vector<std::string> types;
    for (const llvm::DIType* type : routine->getTypeArray()) {
      types.push_back(type == nullptr && !types.empty() ? "..." : SourceType(type).spelling());
    }
    types.resize(std::max<std::size_t>(types.size(), 1), "void");
    return fmt::format("{}{}({})", types.front(), bound,
                       fmt::join(types.begin() + 1, types.end(), ", "));
  }
  if (type_ != nullptr && type_->getTag() == dwarf::DW_TAG_array_type && !type_->isVector()) {
    return element().declare(fmt::format("{}[{}]", bound, count()), with_const);
  }
  return (has_const ? "const " : "") + class_name() + declarator;
}

std::string SourceType::class_name() const {
  if (type_ == nullptr) {
    return "void";
  }
  if (is_complex_number(type_)) {
    return depth_ == 0 ? "_Complex " + inner().class_name() : std::string(name_of(number()));
  }
  const llvm::StringRef name = library_name(*type_);
  if (is(Kind::vector) || (is(Kind::span) && count() == 0)) {
    return fmt::format("std::{}<{}>", name.str(), template_argument(0).spelling());
  }
  if (is(Kind::span) || (is(Kind::array) && name == "array")) {
    return fmt::format("std::{}<{}, {}>", name.str(), template_argument(0).spelling(), count());
  }
  if (is(Kind::record) && name == "pair") {
    return fmt::format("std::pair<{}, {}>", template_argument(0).spelling(),
                       template_argument(1).spelling());
  }
  if (type_->getName() == "_Bool") {
    return "bool";
  }
  if (type_->getName().empty() && alias_ == nullptr && is(Kind::number)) {
    return std::string(name_of(number()));
  }
  return qualified_name_of(type_->getName().empty() && alias_ != nullptr ? *alias_ : *type_);
}

} // namespace metarel::extractor::signature
