#include "harness/replay.h"

#include "harness/call_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

namespace metarel::harness {
namespace {

bool is_list(const Type& type) {
  return type.kind == Type::Kind::array || type.kind == Type::Kind::vector ||
         type.kind == Type::Kind::simd;
}

/// Writes the variable that stands for one parameter.
class ArgumentWriter {
public:
  ArgumentWriter(const Signature& signature, const Values& values)
      : signature_(signature), values_(values) {}

  /// Empty where it has no simple text.
  std::string write(const Adapter::Parameter& parameter, const Type& passed,
                    const Binding& binding) {
    using enum Adapter::Parameter::Passing;
    const bool is_direct = parameter.passing == value;
    if (!is_direct && (passed.parts.empty() || binding.kind == Binding::Kind::zero)) {
      return fmt::format("{}* {} = 0;", parameter.item, parameter.identifier);
    }
    const Binding& inner = binding.kind == Binding::Kind::pointer ? binding.parts.front() : binding;
    Type type = is_direct ? passed : passed.parts.front();
    std::string head = parameter.item + ' ' + parameter.identifier;
    if (parameter.passing == pointer) {
      type = {.kind = Type::Kind::array, .parts = {type}, .count = items_in(inner, type)};
      head += fmt::format("[{}]", type.count);
    }
    head += parameter.extents;
    if (inner.kind != Binding::Kind::record && !signature_.variables[inner.variable].is_read()) {
      return head + ';';
    }
    if (const std::string whole = enter(inner) ? braced(type, inner) : ""; !whole.empty()) {
      return head + " = " + whole + ';';
    }
    const bool is_vector = type.kind == Type::Kind::vector;
    text_ = head + (is_vector ? fmt::format("({});", values_[inner.variable].rows()) : " = {};");
    enter(inner);
    assign(parameter.identifier, type, inner);
    return is_lost_ ? "" : text_;
  }

private:
  [[nodiscard]] std::size_t items_in(const Binding& binding, const Type& item) const {
    return binding.kind == Binding::Kind::record ? 1
                                                 : values_[binding.variable].elements.size() /
                                                       std::max<std::size_t>(numbers_in(item), 1);
  }

  /// Starts on the numbers of its variable. False for a struct of several.
  bool enter(const Binding& binding) {
    if (binding.kind == Binding::Kind::record) {
      return false;
    }
    const Variable& variable = signature_.variables[binding.variable];
    is_lost_ = is_lost_ || variable.stride || variable.column_major ||
               variable.layout != Layout::dense || binding.kind == Binding::Kind::buffer_end ||
               binding.kind == Binding::Kind::pointer;
    left_ = values_[binding.variable].elements;
    type_ = variable.type;
    return !is_lost_;
  }

  std::string next_number(const Type& type) {
    is_lost_ = is_lost_ || left_.empty();
    const std::string digits = is_lost_ ? "" : to_text(left_.front(), type_);
    left_ = left_.subspan(is_lost_ ? 0 : 1);
    const bool is_enumerator =
        !is_floating(type_) && type.name != name_of(type_) && !number_type_named(type.name);
    return is_enumerator ? fmt::format("({}){}", type.name, digits) : digits;
  }

  [[nodiscard]] std::size_t count_of(const Type& list, const Binding& binding,
                                     bool is_inner) const {
    const Value& value = values_[binding.variable];
    return list.kind != Type::Kind::vector ? list.count : (is_inner ? value.columns : value.rows());
  }

  /// For numbers and lists of them. Empty for a struct, whose constructor may mean something else.
  std::string braced(const Type& type, const Binding& binding, bool is_inner = false) {
    if (type.kind == Type::Kind::number) {
      return next_number(type);
    }
    std::vector<std::string> items;
    if (is_list(type)) {
      for (std::size_t left = count_of(type, binding, is_inner); left > 0; --left) {
        if (items.emplace_back(braced(type.parts.front(), binding, true)).empty()) {
          return "";
        }
      }
    }
    return items.empty() ? "" : fmt::format("{{{}}}", fmt::join(items, ", "));
  }

  void assign(const std::string& place, const Type& type, const Binding& binding) {
    if (type.kind == Type::Kind::number) {
      text_ += fmt::format(" {} = {};", place, next_number(type));
    } else if (is_list(type)) {
      for (std::size_t at = 0; at < count_of(type, binding, false); ++at) {
        assign(fmt::format("{}[{}]", place, at), type.parts.front(), binding);
      }
    } else if (type.name.starts_with("std::complex")) {
      const std::string real = next_number(type.parts.front());
      text_ += fmt::format(" {} = {{{}, {}}};", place, real, next_number(type.parts.front()));
    } else if (type.kind == Type::Kind::record || type.kind == Type::Kind::overlay) {
      assign_members(place, type, binding);
    } else {
      is_lost_ = true;
    }
  }

  void assign_members(const std::string& place, const Type& record, const Binding& binding) {
    for (const Type* member : members_of(record)) {
      const std::string inner = member->field.empty() ? place : place + '.' + member->field;
      const auto part = std::ranges::find(binding.parts, member->field, &Binding::name);
      if (binding.kind != Binding::Kind::record || member->field.empty()) {
        assign(inner, *member, binding);
      } else if (part != binding.parts.end() && part->kind != Binding::Kind::zero &&
                 (!enter(*part) || signature_.variables[part->variable].is_read())) {
        assign(inner, *member, *part);
      }
    }
  }

  const Signature& signature_;
  const Values& values_;
  std::span<const Number> left_;
  NumberType type_ = NumberType::float64;
  std::string text_;
  bool is_lost_ = false;
};

} // namespace

std::string replay_of(const Function& function, const Values& arguments) {
  if (!function.adapter || !function.adapter->makes_calls) {
    return "";
  }
  const Adapter& adapter = *function.adapter;
  std::string text = adapter.support;
  for (std::size_t at = 0; at < adapter.parameters.size(); ++at) {
    const std::string line = ArgumentWriter(function.signature, arguments)
                                 .write(adapter.parameters[at], function.type.parameters[at],
                                        function.signature.parameters[at]);
    if (line.empty()) {
      return "";
    }
    text += line + '\n';
  }
  return text + adapter.body;
}

} // namespace metarel::harness
