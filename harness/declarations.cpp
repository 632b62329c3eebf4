#include "harness/declarations.h"

#include "core/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace metarel::harness {
namespace {

constexpr std::size_t widest_alignment = 4096;

std::size_t rounded_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

/// The least alignment, from `least` on, that moves `end` to `wanted`. Zero if there is none.
std::size_t alignment_reaching(std::size_t end, std::size_t wanted, std::size_t least) {
  for (; least <= widest_alignment; least *= 2) {
    if (rounded_up(end, least) == wanted) {
      return least;
    }
  }
  return 0;
}

/// The letters and digits of a name, which a suffix then tells from any keyword or macro.
std::string stem_of(std::string name) {
  name = name.substr(0, name.find('<'));
  name = name.substr(name.find_last_of(": ") + 1);
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return name.empty() || std::isdigit(name.front()) != 0 ? "part" + name : name;
}

/// Gives bases and anonymous structs up for their members, as others may lie in their padding.
void flatten(Type& record) {
  std::vector<Type> members;
  for (Type& member : record.parts) {
    if (record.kind == Type::Kind::overlay || member.kind != Type::Kind::record ||
        !member.field.empty()) {
      members.push_back(std::move(member));
      continue;
    }
    flatten(member);
    for (Type& part : member.parts) {
      members.push_back(std::move(part));
      members.back().offset += member.offset;
    }
  }
  std::erase_if(members, [](const Type& member) { return member.size == 0; });
  record.parts = std::move(members);
}

/// The vector types that the flags of another compilation decide on are no matter in memory.
void lower_simd(Type& type) {
  type.kind = type.kind == Type::Kind::simd ? Type::Kind::array : type.kind;
  std::ranges::for_each(type.parts, lower_simd);
}

} // namespace

std::string Declarations::define(const std::string& wish, const std::string& definition) {
  const auto [known, is_new] = names_.try_emplace(
      stem_of(wish) + definition, fmt::format("{}_{}", stem_of(wish), names_.size()));
  if (is_new) {
    for (const char letter : definition + '\n') {
      text_ += letter == '$' ? known->second : std::string(1, letter);
    }
  }
  return known->second;
}

FunctionType Declarations::declare(FunctionType function) {
  std::vector<std::string> parameters;
  for (Type& parameter : function.parameters) {
    declare_passed(parameter);
    parameters.push_back(parameter.name);
  }
  if (function.result) {
    declare_passed(*function.result);
  }
  function.name = define("Function", fmt::format("typedef {} $({});",
                                                 function.result ? function.result->name : "void",
                                                 fmt::join(parameters, ", ")));
  return function;
}

void Declarations::declare_passed(Type& type) {
  declare(type);
  if (type.passing == Type::Passing::object && type.kind != Type::Kind::vector &&
      type.kind != Type::Kind::bits) {
    const std::string object = type.name;
    type.field.clear();
    type.access = "object->value";
    type = {.kind = Type::Kind::record, .parts = {type}, .size = type.size};
    // The destructor keeps it out of registers.
    type.name = define("Object", fmt::format("struct $ {{\n  {} value;\n  ~$() {{}}\n}};", object));
  }
}

void Declarations::declare(Type& type) {
  using enum Type::Kind;
  if (type.kind == record || type.kind == overlay) {
    declare_record(type);
    return;
  }
  if (type.kind == pointer || type.kind == span || type.kind == vector) {
    std::ranges::for_each(type.parts, lower_simd);
  }
  for (Type& part : type.parts) {
    declare(part);
  }
  const std::string item = type.parts.empty() ? "void" : type.parts.front().name;
  std::size_t alignment = alignof(void*);
  switch (type.kind) {
  case number:
    alignment = type.size;
    type.name = type.bits == 0 ? std::string(name_of(type.number))
                               : fmt::format("{}_BitInt({})",
                                             is_signed(type.number) ? "" : "unsigned ", type.bits);
    if (type.name.find('_') != std::string::npos) {
      type.name = define("Wide", fmt::format("__extension__ typedef {} $;", type.name));
    }
    break;
  case complex:
    alignment = type.size / 2;
    type.name = define("Complex", fmt::format("__extension__ typedef _Complex {} $;",
                                              name_of(type.parts.front().number)));
    break;
  case simd:
    alignment = type.size;
    type.name = define(
        "Lanes", fmt::format("typedef {} $ __attribute__((vector_size({})));", item, type.size));
    break;
  case pointer:
    type.name = item + "*";
    break;
  case span:
    type.name = define("Span", fmt::format(R"(struct $ {{ // Passed as std::span is.
  {0}* first;
  metarel_size count;
  $({0}* items, metarel_size size) : first(items), count(size) {{}}
  {0}* data() const {{ return first; }}
  metarel_size size() const {{ return count; }}
}};)",
                                           item));
    break;
  case vector:
  case bits:
    if (type.has_own_allocator) {
      throw UserError(
          fmt::format("only its source can declare the allocator of its {}", type.name));
    }
    needs_vector_ = true;
    type.name = define("Vector", fmt::format("typedef std::vector<{}> $;\nstatic_assert(sizeof($) "
                                             "== {}, \"another standard library\");",
                                             item, type.size));
    break;
  case array:
    declare_array(type);
    return;
  default:
    alignment = 1;
    type.name = define("Bytes", fmt::format("struct $ {{ unsigned char bytes[{}]; }};", type.size));
  }
  // A typedef's own alignment shows in the offsets and sizes around it.
  type.alignment = alignment;
}

void Declarations::declare_array(Type& array) {
  const Type& item = array.parts.front();
  array.alignment = std::max(
      item.alignment, alignment_reaching(array.count * item.size, array.size, item.alignment));
  array.name = define("Array", fmt::format("struct alignas({}) $ {{ {} items[{}]; }};",
                                           array.alignment, item.name, array.count));
}

void Declarations::declare_record(Type& record) {
  flatten(record);
  std::vector<Type*> members;
  std::size_t natural = 1;
  bool is_packed = false;
  for (Type& member : record.parts) {
    declare(member);
    members.push_back(&member);
    natural = std::max(natural, member.alignment);
    is_packed = is_packed || member.offset % member.alignment + record.size % natural != 0;
  }
  std::ranges::stable_sort(members, {}, [](const Type* member) {
    return std::pair(member->offset, member->kind == Type::Kind::record && member->parts.empty());
  });
  natural = is_packed ? 1 : natural;

  std::string body;
  std::size_t end = 0;
  // Alignment is preferred to bytes of padding, which would be passed as integers are.
  const auto reach = [&](std::size_t offset, std::size_t least) {
    const std::size_t alignment = is_packed ? 0 : alignment_reaching(end, offset, least);
    const bool fits = alignment != 0 && record.size % alignment == 0;
    if (!fits && offset > end) {
      const bool is_union = record.kind == Type::Kind::overlay;
      body += fmt::format("  char padding{}[{}];\n", end, is_union ? offset : offset - end);
    }
    return fits ? alignment : least;
  };
  std::set<std::string> identifiers;
  for (Type* member : members) {
    // Bit-fields share bytes, and an empty member need not have one of its own.
    if (member->offset < end && record.kind == Type::Kind::record && member->size == 1 &&
        member->kind != Type::Kind::number && member->parts.empty()) {
      continue;
    }
    std::string identifier = stem_of(member->field) + "_";
    while (!identifiers.insert(identifier).second) {
      identifier += "a_";
    }
    const std::size_t least = is_packed ? 1 : member->alignment;
    const std::size_t alignment = member->offset < end ? least : reach(member->offset, least);
    body +=
        fmt::format("  {}{} {};\n", alignment > least ? fmt::format("alignas({}) ", alignment) : "",
                    member->name, identifier);
    natural = std::max(natural, alignment);
    end = std::max(end, member->offset + member->size);
    member->access = is_packed ? "" : "object->" + identifier;
  }
  record.alignment = std::max(natural, record.alignment);
  // An empty struct takes one byte by itself.
  end = std::max<std::size_t>(end, record.size == 1 ? 1 : 0);
  record.alignment = reach(record.size, record.alignment);
  record.name = define(
      record.name,
      fmt::format("{} {}$ {{\n{}}}{};\nstatic_assert(sizeof($) == {}, \"another layout\");",
                  record.kind == Type::Kind::overlay ? "union" : "struct",
                  record.alignment > natural ? fmt::format("alignas({}) ", record.alignment) : "",
                  body, is_packed ? " __attribute__((packed))" : "",
                  std::max<std::size_t>(record.size, 1)));
}

} // namespace metarel::harness
