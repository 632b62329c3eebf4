#include "export/native_call.h"

#include "core/text.h"
#include "export/cpp_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <sstream>
#include <utility>

namespace metarel::gtest {
namespace {

using Layout = Binding::Kind;

/// Whether the type is made of numbers, vectors and arrays alone.
bool is_standard(std::string type) {
  constexpr std::string_view known = " const void bool char short int long signed unsigned float"
                                     " double std::vector std::array ";
  std::ranges::replace_if(type, [](char c) { return std::strchr("*&<>,", c) != nullptr; }, ' ');
  std::istringstream words(type);
  for (std::string word; words >> word;) {
    if (word.find_first_not_of("0123456789") != std::string::npos &&
        known.find(fmt::format(" {} ", word)) == std::string_view::npos) {
      return false;
    }
  }
  return !trim(type).empty();
}

bool is_indirect(const std::string& type) { return type.ends_with('*') || type.ends_with('&'); }

std::string without_const(std::string type) {
  if (type.ends_with(" const")) {
    type.resize(type.size() - 6);
  }
  return type.starts_with("const ") && !is_indirect(type) ? type.substr(6) : type;
}

/// What a pointer or a reference leads to.
std::string pointee_of(const std::string& type) {
  return type.substr(0, type.size() - (type.ends_with("&&") ? 2 : 1));
}

std::size_t rounded_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

class CallPlanner {
public:
  CallPlanner(const Signature& signature, std::set<std::string> taken)
      : signature_(signature), names_(std::move(taken)) {}

  NativeCall run() {
    Names parameter_names;
    for (const Binding& parameter : signature_.parameters) {
      const std::string name = parameter.name.empty() ? "" : parameter_names.fresh(parameter.name);
      // A tuple is not trivially copyable, so it is passed by address.
      const bool by_address = parameter.kind == Layout::record &&
                              without_const(parameter.type).starts_with("std::tuple");
      plan_.parameters.emplace_back(
          trim(fmt::format("{}{} {}", type_of(parameter), by_address ? "&" : "", name)));
      plan_.arguments.push_back(make(parameter));
    }
    plan_.result_type = "void";
    if (signature_.result) {
      plan_result(*signature_.result);
    }
    return std::move(plan_);
  }

private:
  void plan_result(const Binding& result) {
    plan_.result_type = type_of(result);
    const std::string local = names_.fresh("result");
    std::string object = local;
    // A small stand-in would come back in registers, where a class with a destructor does not.
    if (result.size <= 2 * sizeof(void*) &&
        std::ranges::count(signature_.machine_arguments, MachineArgument::Kind::result,
                           &MachineArgument::kind) > 0) {
      const std::string wrapper = names_.fresh("InMemory");
      plan_.structs += fmt::format("struct {0} {{\n  {1} value;\n  ~{0}() {{}}\n}};\n", wrapper,
                                   std::exchange(plan_.result_type, wrapper));
      object += ".value";
    }
    const std::size_t stored = plan_.after.size();
    if (result.kind != Layout::pointer) {
      read_back(result, object, true);
    } else {
      read_back(result.parts.front(),
                plan_.result_type.ends_with('&') ? object : "(*" + object + ")", true);
    }
    plan_.capture = plan_.after.size() == stored ? "" : fmt::format("const auto& {} = ", local);
  }

  [[nodiscard]] const Variable& variable_of(const Binding& binding) const {
    return signature_.variables[binding.variable];
  }

  [[nodiscard]] std::string number_of(const Binding& binding) const {
    return std::string(name_of(variable_of(binding).type));
  }

  /// One item of an array: a number, or several, as in a point.
  [[nodiscard]] std::string item_of(const Binding& binding) const {
    const Variable& variable = variable_of(binding);
    const bool is_tuple = variable.columns.is_fixed() && variable.columns.constant > 1;
    return is_tuple
               ? fmt::format("std::array<{}, {}>", number_of(binding), variable.columns.constant)
               : number_of(binding);
  }

  std::string type_of(const Binding& binding) {
    std::string own = without_const(binding.type);
    if (is_standard(own)) {
      return own;
    }
    plan_.has_own_types = false;
    const std::string constness = own.starts_with("const ") ? "const " : "";
    switch (binding.kind) {
    case Layout::zero:
      return unused_type(binding);
    case Layout::number:
      return number_of(binding);
    case Layout::elements:
      if (own.starts_with("__m") || own.find("__attribute__") != std::string::npos ||
          own == "_Complex long double") {
        throw Unexportable(fmt::format("no portable type is passed as its {} is", own));
      }
      return fmt::format("std::array<{}, {}>", number_of(binding),
                         binding.size / size_of(variable_of(binding).type));
    case Layout::buffer:
    case Layout::buffer_end:
      return constness + number_of(binding) + "*";
    case Layout::row_pointers:
      return constness + number_of(binding) + "**";
    case Layout::vector:
      return fmt::format("std::vector<{}>", item_of(binding));
    case Layout::nested_vector:
      return fmt::format("std::vector<std::vector<{}>>", number_of(binding));
    case Layout::span:
      return fmt::format("mr::Span<{}>", item_of(binding));
    case Layout::record:
      return struct_of(binding).name;
    case Layout::pointer:
      break;
    }
    return constness + type_of(binding.parts.front()) + "*";
  }

  /// What stands for something that is passed but never used.
  [[nodiscard]] static std::string unused_type(const Binding& binding) {
    if (binding.type.find_first_of("*&") != std::string::npos && binding.size <= sizeof(void*)) {
      return "void*";
    }
    return fmt::format("std::array<char, {}>", std::max<std::size_t>(binding.size, 1));
  }

  struct StandIn {
    std::string name;
    /// The field of each part.
    std::vector<std::string> fields;
  };

  [[nodiscard]] std::size_t alignment_of(const Binding& binding) const {
    switch (binding.kind) {
    case Layout::zero: {
      const std::string own = without_const(binding.type);
      const bool is_word = (is_standard(own) && own.find('<') == std::string::npos) ||
                           unused_type(binding) == "void*";
      return is_word ? std::max<std::size_t>(binding.size, 1) : 1;
    }
    case Layout::number:
    case Layout::elements:
      return size_of(variable_of(binding).type);
    case Layout::record: {
      std::size_t widest = 1;
      for (const Binding& part : binding.parts) {
        widest = std::max(widest, alignment_of(part));
      }
      return widest;
    }
    default:
      return alignof(void*);
    }
  }

  const StandIn& struct_of(const Binding& record) {
    if (const auto known = stand_ins_.find(&record); known != stand_ins_.end()) {
      return known->second;
    }
    StandIn made;
    Names field_names;
    std::string body;
    std::size_t end = 0;
    const auto pad_to = [&](std::size_t offset, std::size_t alignment) {
      if (offset < end || offset % alignment != 0) {
        throw Unexportable(fmt::format("the fields of {} are packed or overlap", record.type));
      }
      if (rounded_up(end, alignment) < offset) {
        body += fmt::format("  char {}[{}];\n", field_names.fresh("padding"), offset - end);
      }
    };
    std::multimap<std::size_t, std::size_t> by_offset;
    for (const Binding& part : record.parts) {
      by_offset.emplace(part.offset, made.fields.size());
      made.fields.push_back(field_names.fresh(part.name));
    }
    for (const auto& [offset, index] : by_offset) {
      const Binding& part = record.parts[index];
      pad_to(offset, alignment_of(part));
      body += fmt::format("  {} {};\n", field_type(part), made.fields[index]);
      end = part.offset + part.size;
    }
    if (!record.parts.empty()) {
      pad_to(record.size, alignment_of(record));
    }
    auto [same, is_new] = bodies_.try_emplace(body);
    if (is_new) {
      same->second = names_.fresh(camel_case(without_const(record.type)));
      plan_.structs += fmt::format("struct {} {{\n{}}};\n", same->second, body);
    }
    made.name = same->second;
    return stand_ins_[&record] = std::move(made);
  }

  /// A field that is a reference could not be assigned, so it is a pointer.
  std::string field_type(const Binding& part) {
    const std::string type = type_of(part);
    return type.ends_with('&') ? pointee_of(type) + "*" : type;
  }

  /// An expression for the argument.
  std::string make(const Binding& binding) {
    const std::string type = type_of(binding);
    if (!type.ends_with('&')) {
      return make(binding, type);
    }
    std::string object = make(binding, pointee_of(type) + "*");
    object = object.starts_with('&') ? object.substr(1) : "*" + object;
    return type.ends_with("&&") ? fmt::format("std::move({})", object) : object;
  }

  std::string make(const Binding& binding, const std::string& type) {
    if (binding.kind == Layout::zero) {
      return is_indirect(type) ? "nullptr" : "{}";
    }
    if (binding.kind == Layout::record || binding.kind == Layout::pointer) {
      return make_object(binding);
    }
    const std::string name = string_literal(variable_of(binding).name);
    switch (binding.kind) {
    case Layout::buffer:
      return fmt::format("call.address<{}>({})", pointee_of(type), name);
    case Layout::buffer_end:
      return fmt::format("call.end<{}>({})", pointee_of(type), name);
    case Layout::row_pointers:
      return fmt::format("call.rows<{}>({})", pointee_of(without_const(pointee_of(type))), name);
    case Layout::span:
      return fmt::format("call.span<{}>({})", item_of(binding), name);
    default:
      return fmt::format("call.get<{}>({})", type, name);
    }
  }

  /// Declares what a record or a pointer needs. Returns the expression for it.
  std::string make_object(const Binding& binding) {
    if (binding.kind == Layout::pointer) {
      const Binding& object = binding.parts.front();
      std::string local = make(object);
      if (object.kind != Layout::record) {
        const std::string value = std::exchange(local, names_.fresh(binding.name));
        plan_.before += fmt::format("    {} {} = {};\n", type_of(object), local, value);
      }
      read_back(object, local, false);
      return "&" + local;
    }
    const StandIn& stand_in = struct_of(binding);
    std::string local = names_.fresh(binding.name);
    plan_.before += fmt::format("    {} {}{{}};\n", stand_in.name, local);
    for (std::size_t index = 0; index < binding.parts.size(); ++index) {
      if (const Binding& part = binding.parts[index]; part.kind != Layout::zero) {
        const std::string value = make(part, field_type(part));
        plan_.before += fmt::format("    {}.{} = {};\n", local, stand_in.fields[index], value);
      }
    }
    return local;
  }

  /// Stores the outputs that lie in `object` itself. The support code reads its own buffers back.
  void read_back(const Binding& binding, const std::string& object, bool is_returned) {
    switch (binding.kind) {
    case Layout::number:
    case Layout::elements:
    case Layout::vector:
    case Layout::nested_vector:
      if (const Variable& variable = variable_of(binding); variable.is_written()) {
        plan_.after +=
            fmt::format("    call.set({}, {});\n", string_literal(variable.name), object);
      }
      return;
    case Layout::record:
      for (std::size_t index = 0; index < binding.parts.size(); ++index) {
        read_back(binding.parts[index], object + "." + struct_of(binding).fields[index],
                  is_returned);
      }
      return;
    case Layout::buffer:
    case Layout::span:
      if (is_returned && variable_of(binding).is_written()) {
        plan_.after +=
            fmt::format("    call.receive({}, {}{});\n", string_literal(variable_of(binding).name),
                        object, binding.kind == Layout::span ? ".data" : "");
      }
      return;
    case Layout::row_pointers:
      if (is_returned) {
        throw Unexportable("it returns a table of rows that it allocated");
      }
      return;
    default:
      return;
    }
  }

  const Signature& signature_;
  Names names_;
  NativeCall plan_;
  std::map<const Binding*, StandIn> stand_ins_;
  /// The name of the stand-in that has each body.
  std::map<std::string, std::string> bodies_;
};

} // namespace

NativeCall plan_call(const Signature& signature, std::set<std::string> taken) {
  for (const Variable& variable : signature.variables) {
    if (variable.type == NumberType::float16 || variable.type == NumberType::float128) {
      throw Unexportable(fmt::format("standard C++ has no {}", name_of(variable.type)));
    }
  }
  taken.insert({"call", "made", "remedy", "subject"});
  return CallPlanner(signature, std::move(taken)).run();
}

} // namespace metarel::gtest
