#include "harness/call_writer.h"

#include "core/text.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <tuple>

namespace metarel::harness {
namespace {

using Kind = Type::Kind;

bool is_aggregate(const Type& type) {
  return type.kind == Kind::record || type.kind == Kind::complex || type.kind == Kind::overlay;
}

/// Whether all its numbers are like `first`, which the first of them sets.
bool is_uniform(const Type& type, const Type*& first) {
  if (type.kind != Kind::number) {
    return std::ranges::all_of(type.parts,
                               [&](const Type& part) { return is_uniform(part, first); });
  }
  first = first == nullptr ? &type : first;
  return type.number == first->number && type.size == first->size;
}

// In these, $0 is the type, $1 is its item's, $2 moves items, and $3 counts an item's numbers.

constexpr std::string_view array_text = "    $2(place, ($1*)object, $4);\n";

// $4 is the address that it holds, $5 its size, and $6 makes it.
constexpr std::string_view view_text = R"(    metarel_size items = metarel_count(place, $3, $5);
    $1* first = ($1*)metarel_address(place, (const void*)$4, sizeof($1));
    if (metarel_fills(place)) $6;
    $2(metarel_inside(place), first, items);
)";

// $4 makes it, and $5 moves its items.
constexpr std::string_view vector_text =
    R"(    metarel_size items = metarel_count(place, $3, metarel_fills(place) ? 0 : object->size());
    if (metarel_fills(place)) {
      metarel_expect(place, sizeof($1));
      $4;
    }
    $5
    if (metarel_destroys(place)) object->~$0();
)";

// The item need not have a constructor without arguments.
constexpr std::string_view copies_text =
    R"(char blank[sizeof($1)] __attribute__((aligned(__alignof__($1)))) = {0};
      const void* model = blank;
      ::new ((void*)object) $0(items, *($1 const*)model))";

constexpr std::string_view bits_text = R"(for (metarel_size at = 0; at < items; ++at) {
      $1 bit = (*object)[at];
      $2(metarel_inside(place), &bit, 1);
      (*object)[at] = bit;
    })";

// $3 moves a `bool`.
constexpr std::string_view optional_text =
    R"(    bool has_value = !metarel_fills(place) && object->has_value();
    $3(metarel_part(place, "has_value"), &has_value, 1);
    alignas($1) char blank[sizeof($1)] = {};
    $1* value = has_value && !metarel_fills(place) ? ($1*)&**object : ($1*)blank;
    $2(metarel_part(place, "value"), value, 1);
    if (metarel_fills(place)) ::new ((void*)object) $0(has_value ? $0(static_cast<$1&&>(*value)) : $0());
)";

} // namespace

std::vector<const Type*> members_of(const Type& record) {
  std::vector<const Type*> members;
  for (const Type& member : record.parts) {
    const bool pads =
        member.kind == Kind::number && is_floating(member.number) && is_padding_name(member.field);
    if (member.kind != Kind::opaque && !pads && !(is_aggregate(member) && member.parts.empty())) {
      members.push_back(&member);
    }
  }
  if (record.kind != Kind::overlay || members.empty()) {
    return members;
  }
  return {*std::ranges::max_element(members, {}, [](const Type* member) {
    const Type* first = nullptr;
    return std::tuple(member->size, numbers_in(*member) > 0 && is_uniform(*member, first),
                      !member->field.empty());
  })};
}

std::size_t numbers_in(const Type& type) {
  if (type.kind == Kind::number) {
    return 1;
  }
  if (type.kind == Kind::array || type.kind == Kind::simd) {
    return type.count * numbers_in(type.parts.front());
  }
  std::size_t total = 0;
  for (const Type* member : is_aggregate(type) ? members_of(type) : std::vector<const Type*>()) {
    const std::size_t numbers = numbers_in(*member);
    if (numbers == 0) {
      return 0;
    }
    total += numbers;
  }
  return total;
}

std::string CallWriter::prelude() const {
  const bool is_cpp = dialect_.language == Language::cpp;
  return filled(R"(typedef unsigned long metarel_size;
$0
void* metarel_argument(void*, metarel_size);
void* metarel_part(void*, const char*);
void* metarel_inside(void*);
int metarel_fills(void*);
int metarel_destroys(void*);
metarel_size metarel_count(void*, metarel_size, metarel_size);
void* metarel_address(void*, const void*, metarel_size);
void metarel_expect(void*, metarel_size);
void metarel_floats(void*, void*, metarel_size);
void metarel_doubles(void*, void*, metarel_size);
$1
$2
)",
                {is_cpp ? "void* operator new(metarel_size, void*) throw();\nextern \"C\" {" : "",
                 dialect_.shares_numbers ? "long double* metarel_numbers(void*, metarel_size);"
                                         : "__float128* metarel_numbers(void*, metarel_size);\n"
                                           "__float128 metarel_load(__float128*);\n"
                                           "void metarel_store(__float128*, __float128);",
                 is_cpp ? "}" : ""});
}

std::string CallWriter::define(const char* prefix, const std::string& head,
                               const std::string& body) {
  const auto [known, is_new] =
      names_.try_emplace(head + body, prefix + std::to_string(names_.size()));
  if (is_new) {
    text_ += dialect_.attributes + filled(head, {known->second}) + " {\n" + body + "}\n\n";
  }
  return known->second;
}

std::string CallWriter::mover_of(const Type& type) {
  std::string body;
  if (type.kind == Kind::number) {
    if (is_floating(type.number) && (type.size == sizeof(float) || type.size == sizeof(double))) {
      return type.size == sizeof(float) ? "metarel_floats" : "metarel_doubles";
    }
    body = move_numbers(type);
  } else if (const Type* item = type.kind == Kind::array ? &type.parts.front() : nullptr;
             item != nullptr && type.size == type.count * item->size) {
    // With no padding between them, several arrays are one.
    body = filled("  $0(place, ($1*)object, count * $2);\n",
                  {mover_of(*item), item->name, std::to_string(type.count)});
  } else {
    body = "  for (; place && count > 0; --count, ++object) {\n" + move_object(type) + "  }\n";
  }
  return define(mover_prefix,
                "static void $0(void* place, " + type.name + "* object, metarel_size count)", body);
}

std::string CallWriter::move_numbers(const Type& type) const {
  // The 16-bit floating types convert only by way of `float`, and integers are slow to come from
  // `long double`.
  const bool is_narrow_integer = !is_floating(type.number) && type.size <= sizeof(int);
  const char* const way_if_floating = type.size == 2 ? "(float)" : "";
  const std::string way = is_narrow_integer ? "(double)" : way_if_floating;
  const bool is_shared = dialect_.shares_numbers;
  return filled(R"(  if (!place) return;
  $0* number = metarel_numbers(place, count);
  if (metarel_fills(place)) for (; count > 0; --count) *object++ = ($1)$2$3;
  else for (; count > 0; --count) $4;
)",
                {is_shared ? "long double" : "__float128", type.name, way,
                 is_shared ? "*number++" : "metarel_load(number++)",
                 filled(is_shared ? "*number++ = (long double)$0*object++"
                                  : "metarel_store(number++, (__float128)$0*object++)",
                        {way})});
}

std::string CallWriter::move_object(const Type& type) {
  if (is_aggregate(type)) {
    return move_members(type);
  }
  if (type.parts.empty()) {
    return "";
  }
  const Type& item = type.parts.front();
  const std::string mover = mover_of(item);
  const auto text = [&](std::string_view pattern, const std::string& first = "",
                        const std::string& second = "", const std::string& third = "") {
    return filled(pattern, {type.name, item.name, mover, std::to_string(numbers_in(item)), first,
                            second, third});
  };
  switch (type.kind) {
  case Kind::pointer:
    return text(view_text, "*object", "0", text("*object = ($0)first"));
  case Kind::iterator:
    return text(view_text, "object->base()", "0", text("::new ((void*)object) $0(first)"));
  case Kind::span:
    return text(view_text, "object->data()", "object->size()",
                text("::new ((void*)object) $0(first, items)"));
  case Kind::vector: {
    const bool is_plain = item.kind == Kind::number || numbers_in(item) == 0;
    return text(vector_text, text(is_plain ? "::new ((void*)object) $0(items)" : copies_text),
                text("$2(metarel_inside(place), object->data(), items);"));
  }
  case Kind::bits:
    return text(vector_text, text("::new ((void*)object) $0(items)"), text(bits_text));
  case Kind::optional:
    return filled(optional_text,
                  {type.name, item.name, mover, mover_of({.kind = Kind::number, .name = "bool"})});
  default:
    return text(array_text, std::to_string(type.count));
  }
}

std::string CallWriter::move_members(const Type& record) {
  std::string text;
  for (const Type* member : members_of(record)) {
    if (member->kind == Kind::pointer && member->parts.empty()) {
      continue;
    }
    text +=
        filled("    $0($1, ($2*)$3, 1);\n",
               {mover_of(*member),
                member->field.empty() ? "place" : "metarel_part(place, \"" + member->field + "\")",
                member->name,
                member->access.empty()
                    ? "(void*)((char*)object + " + std::to_string(member->offset) + ")"
                    : (dialect_.language == Language::cpp && member->kind != Kind::number
                           ? "__builtin_addressof(" + member->access + ")"
                           : "&" + member->access)});
  }
  return text;
}

std::string CallWriter::make_call(const FunctionType& function) const {
  const bool is_cpp = dialect_.language == Language::cpp;
  std::string call = "((" + function.name + "*)function)(";
  for (std::size_t at = 0; at < function.parameters.size(); ++at) {
    const Type& type = function.parameters[at];
    const char* pattern = "*($0*)objects[$1]";
    if (type.passing == Type::Passing::reference) {
      pattern = "**($0*)objects[$1]";
    } else if (type.passing == Type::Passing::rvalue_reference) {
      pattern = "static_cast<__typeof__(**($0*)0)&&>(**($0*)objects[$1])";
    } else if (is_cpp && type.kind != Kind::number && type.kind != Kind::pointer) {
      pattern = "static_cast<$0&&>(*($0*)objects[$1])";
    }
    call +=
        (at == 0 ? "\n        " : ",\n        ") + filled(pattern, {type.name, std::to_string(at)});
  }
  call += ")";
  if (!function.result) {
    return call + ";";
  }
  const char* pattern = is_cpp ? "::new (objects[$1]) $0($2);"
                               : "$0 result = $2;\n"
                                 "    __builtin_memcpy(objects[$1], &result, sizeof result);";
  if (function.result->passing >= Type::Passing::reference) {
    pattern = "__typeof__(**($0*)0) const& result = $2;\n"
              "    *($0*)objects[$1] = ($0)__builtin_addressof(result);";
  }
  return filled(pattern, {function.result->name, std::to_string(function.parameters.size()), call});
}

std::string CallWriter::add_entry(const FunctionType& function) {
  std::string body = "  if (!call) {\n    " + make_call(function) + "\n    return;\n  }\n";
  std::vector<Type> types = function.parameters;
  if (function.result) {
    types.push_back(*function.result);
  }
  for (std::size_t at = 0; at < types.size(); ++at) {
    if (!types[at].parts.empty() || types[at].kind == Kind::number) {
      body += filled("  $0(metarel_argument(call, $1), ($2*)objects[$1], 1);\n",
                     {mover_of(types[at]), std::to_string(at), types[at].name});
    }
  }
  return define(entry_prefix, "void $0(void* call, void* const* objects, void (*function)(void))",
                body);
}

} // namespace metarel::harness
