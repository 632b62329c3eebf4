#include "export/subject.h"

#include "core/form_names.h"
#include "core/lists.h"
#include "engine/draw/numbers.h"
#include "export/cpp_text.h"
#include "export/exposure.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace metarel::gtest {
namespace {

/// `names` are the enumeration's, in order.
template <class Enum>
std::string enumerator(std::string_view type, std::string_view names, Enum value) {
  const auto name =
      *std::ranges::next(std::views::split(names, ' ').begin(), static_cast<std::ptrdiff_t>(value));
  return fmt::format("mr::{}::{}", type, std::string_view(name.begin(), name.end()));
}

/// Spells the fields of a variable.
struct Literals {
  const Signature& signature;

  std::string operator()(NumberType type) const {
    return enumerator("NumberType",
                      "boolean int8 uint8 int16 uint16 int32 uint32 int64 uint64 int128 uint128 "
                      "float16 float32 float64 long_double float128 bfloat16",
                      type);
  }
  std::string operator()(Role role) const {
    return enumerator(
        "Role", "data length stride leading_dimension position window mode status scratch seed",
        role);
  }
  std::string operator()(Shape shape) const {
    return enumerator("Shape", "scalar array matrix", shape);
  }
  std::string operator()(Direction way) const {
    return enumerator("Direction", "in out in_out", way);
  }
  std::string operator()(Place place) const {
    return enumerator("Place", "parameter result part_of_result", place);
  }
  std::string operator()(Order order) const {
    return enumerator("Order", "any ascending strictly_ascending", order);
  }
  std::string operator()(Form form) const { return form_literal(form); }
  std::string operator()(Layout layout) const {
    return enumerator("Layout", "dense one_based packed_lower packed_upper", layout);
  }
  std::string operator()(const Encoding& encoding) const {
    return fmt::format("{{{}, {}, {}, {}}}",
                       enumerator("Encoding::Kind", "plain wide rounded floored", encoding.kind),
                       encoding.fraction_bits, encoding.bits, encoding.saturates);
  }
  /// With only the fields that a call needs.
  std::string operator()(const Binding& binding) const {
    return fmt::format(R"({{{}, {}, "", {}, 0, {}, {{{}}}}})",
                       enumerator("Binding::Kind",
                                  "zero number elements buffer buffer_end row_pointers vector "
                                  "nested_vector span record pointer",
                                  binding.kind),
                       string_literal(binding.name), binding.size, binding.variable,
                       fmt::join(mapped(binding.parts, *this), ", "));
  }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(const Range& range) const { return range_literal(range); }
  std::string operator()(const std::vector<Number>& numbers) const {
    return fmt::format("{{{}}}", fmt::join(number_literals(numbers), ", "));
  }
  std::string operator()(const Value& value) const {
    return fmt::format("{{{}, {}}}", (*this)(value.elements), value.columns);
  }
  std::string operator()(std::optional<VariableId> id) const {
    return fmt::format("made.id({})", string_literal(signature.variables[*id].name));
  }
  std::string operator()(const Extent& extent) const {
    std::vector<std::string> terms;
    for (const Extent::Term& term : extent.terms) {
      const std::string length = (*this)(std::optional(term.variable));
      if (extent == Extent::of(term.variable)) {
        return fmt::format("mr::Extent::of({})", length);
      }
      terms.push_back(fmt::format("{{{}, {}}}", length, term.factor));
    }
    return terms.empty() ? fmt::format("mr::Extent::fixed({})", extent.constant / extent.divisor)
                         : fmt::format("mr::Extent{{{{{}}}, {}, {}}}", fmt::join(terms, ", "),
                                       extent.constant, extent.divisor);
  }
};

/// The fields that differ from their defaults.
std::string variable_text(const Variable& variable, const Literals& literal) {
  const Variable usual;
  std::string text;
  const auto set = [&](std::string_view field, const auto& value, const auto& default_value) {
    if (value != default_value) {
      text += fmt::format("  made[{}].{} = {};\n", string_literal(variable.name), field,
                          literal(value));
    }
  };
  std::vector<std::string> settings{string_literal(variable.name)};
  const auto add = [&](const auto& value, const auto& default_value) {
    if (value != default_value) {
      settings.push_back(literal(value));
    }
  };
  add(variable.place, usual.place);
  add(variable.direction, usual.direction);
  add(variable.role, usual.role);
  add(variable.type, usual.type);
  add(variable.shape, usual.shape);
  add(variable.rows, usual.rows);
  text = settings.size() > 1 ? wrapped_list("  made.set(", settings, ");") : "";
  set("columns", variable.columns, usual.columns);
  set("stride", variable.stride, usual.stride);
  set("column_major", variable.column_major, false);
  set("written_length", variable.written_length, usual.written_length);
  set("limit", variable.limit, usual.limit);
  set("sized_by_callee", variable.sized_by_callee, false);
  set("partly_written", variable.partly_written, false);
  set("may_stay_unwritten", variable.may_stay_unwritten, false);
  set("starts_at_zero", variable.starts_at_zero, false);
  set("layout", variable.layout, usual.layout);
  set("encoding", variable.encoding, usual.encoding);
  set("domain.form", variable.domain.form, Form::any);
  set("domain.allowed", variable.domain.allowed, Range{});
  set("domain.preferred", variable.domain.preferred, Range{});
  set("domain.choices", variable.domain.choices, usual.domain.choices);
  set("domain.order", variable.domain.order, Order::any);
  return text;
}

/// Statements that declare an `mr::Subject` named `made`, and give it all that the engine needs to
/// draw the function's inputs and read its outputs.
std::string describe_subject(const FunctionResult& result) {
  const Function& function = result.function;
  const Signature& signature = function.signature;
  const Literals literal{signature};
  std::vector<std::string> names;
  std::string text;
  for (const Variable& variable : signature.variables) {
    names.push_back(string_literal(variable.name));
    text += variable_text(variable, literal);
  }
  text +=
      wrapped_list("  made.signature.parameters = {", mapped(signature.parameters, literal), "};");
  if (signature.result) {
    text += fmt::format("  made.signature.result = mr::Binding{};\n", literal(*signature.result));
  }
  for (const auto& [lower, upper] : signature.orderings) {
    text += fmt::format("  made.signature.orderings.push_back({{{}, {}}});\n",
                        literal(std::optional(lower)), literal(std::optional(upper)));
  }
  if (signature.tolerance > 0) {
    text += fmt::format("  made.signature.tolerance = {};\n", number_literal(signature.tolerance));
  }
  if (signature.resolution > 0) {
    text +=
        fmt::format("  made.signature.resolution = {};\n", number_literal(signature.resolution));
  }
  if (!signature.samples.empty()) {
    std::vector<std::string> values;
    for (const Values& sample : signature.samples) {
      append(values, mapped(sample, literal));
      values[values.size() - sample.size()].insert(0, "{");
      values.back() += "}";
    }
    text += wrapped_list("  made.signature.samples = {", values, "};");
  }
  if (signature.keeps_to_samples) {
    text += "  made.signature.keeps_to_samples = true;\n";
  }
  if (const Chance& chance = signature.chance; chance != Chance{}) {
    text += fmt::format("  made.signature.chance = {{{}, {}, {}, {}, {{{}}}}};\n", chance.reseeds,
                        chance.samples, chance.distance_limit, chance.shift_limit,
                        fmt::join(chance.counts, ", "));
  }
  std::vector<Number> constants;
  std::ranges::copy_if(function.constants, std::back_inserter(constants), engine::is_landmark);
  if (!constants.empty()) {
    text += wrapped_list("  made.constants = {", number_literals(constants), "};");
  }
  return wrapped_list(fmt::format("  mr::Subject made({}, {{", string_literal(function.name)),
                      names, "});") +
         text + (result.may_abort ? "  made.may_abort = true;\n" : "");
}

} // namespace

std::string form_literal(Form form) {
  return fmt::format("mr::Form::{}", form_names.at(static_cast<std::size_t>(form)));
}

std::string write_subject(const Suite& suite, const NativeCall& call) {
  // A label names the symbol, as the function's own name may be taken and its types are stand-ins.
  const bool is_linked = suite.access == Access::linked;
  return fmt::format(
      "{}\nmr::Subject subject() {{\n{}  made.entry = mr::{};\n  made.function = {};\n  return "
      "made;\n}}\n",
      is_linked
          ? fmt::format("mr::{} under_test __asm__({});\n", call.function_type,
                        string_literal(suite.function().symbol))
          : fmt::format("const char* const remedy =\n    {};\n", string_literal(suite.remedy)),
      describe_subject(*suite.result), call.entry,
      is_linked ? "reinterpret_cast<mr::Code>(under_test)" : suite.address);
}

std::string write_brief_subject(const Suite& suite, const std::optional<NativeCall>& call,
                                bool is_declared) {
  const Function& function = suite.function();
  std::string label;
  std::string address = suite.address;
  if (suite.access == Access::linked && is_declared) {
    address = address_expression(function);
  } else if (suite.access == Access::linked) {
    address = suite.scope + "_function";
    label = fmt::format("mr::{} {} __asm__({});\n", call->function_type, address,
                        string_literal(function.symbol));
  }
  std::string text = describe_subject(*suite.result);
  text += call ? fmt::format(
                     "  made.entry = mr::{};\n  made.function = reinterpret_cast<mr::Code>({});\n",
                     call->entry, address)
               : fmt::format("  mr::attach(made, {});\n", address);
  for (const RelationResult& relation : suite.result->relations) {
    if (relation.test && relation.test->cases > 0) {
      text += fmt::format("  made.seed = {}U;\n", relation.test->seed);
      break;
    }
  }
  text += suite.remedy.empty() ? ""
                               : fmt::format("  made.remedy = {};\n", string_literal(suite.remedy));
  return fmt::format("\n{}static mr::Subject {}() {{\n{}  return made;\n}}\n", label, suite.scope,
                     text);
}

} // namespace metarel::gtest
