#include "config/read_parameters.h"

#include "core/text.h"

#include <fmt/core.h>

#include <cmath>

namespace metarel::config {
namespace {

Role role_in(const Field& field) {
  return field.choice<Role>({{"data", Role::data},
                             {"length", Role::length},
                             {"stride", Role::stride},
                             {"leading_dimension", Role::leading_dimension},
                             {"position", Role::position},
                             {"window", Role::window},
                             {"mode", Role::mode},
                             {"status", Role::status},
                             {"scratch", Role::scratch},
                             {"seed", Role::seed}});
}

Direction direction_in(const Field& field) {
  return field.choice<Direction>(
      {{"in", Direction::in}, {"out", Direction::out}, {"in_out", Direction::in_out}});
}

NumberType type_in(const Field& field) {
  const std::optional<NumberType> type = number_type_named(field.text());
  if (!type) {
    const std::vector<std::string> common{"float", "double",  "long double", "int",   "unsigned",
                                          "long",  "int32_t", "uint8_t",     "size_t"};
    const std::string hint = suggestion(field.text(), common);
    field.fail(fmt::format("unknown type {}.{}", in_quotes(field.text()),
                           hint.empty() ? " Name a C number type, such as \"double\"." : hint));
  }
  return *type;
}

std::string extent_in(const Field& field) {
  return field.is<std::int64_t>() ? std::to_string(field.count()) : field.text();
}

Range range_in(const Field& field) {
  const std::vector<Field> ends = field.items();
  if (ends.size() != 2) {
    field.fail("a range is its lowest and its highest value, such as [0, 1] or [1, inf].");
  }
  const Range range{ends[0].number(), ends[1].number()};
  if (range.lowest > range.highest || (range.lowest == range.highest && std::isinf(range.lowest))) {
    field.fail("this range holds no number. Put the lowest value first.");
  }
  return range;
}

Order order_in(const Field& field) {
  if (field.is<std::string>()) {
    return field.choice<Order>(
        {{"ascending", Order::ascending}, {"strictly", Order::strictly_ascending}});
  }
  return field.boolean() ? Order::ascending : Order::any;
}

void read_kind(const Field& field, ParameterOverride& parameter) {
  using Kind = std::pair<std::optional<Form>, std::optional<Layout>>;
  std::tie(parameter.form, parameter.layout) =
      field.choice<Kind>({{"any", {Form::any, Layout::dense}},
                          {"unit", {Form::unit, {}}},
                          {"weights", {Form::weights, {}}},
                          {"rotation", {Form::rotation, {}}},
                          {"symmetric", {Form::symmetric, {}}},
                          {"positive_definite", {Form::positive_definite, {}}},
                          {"lower_triangular", {Form::lower_triangular, {}}},
                          {"upper_triangular", {Form::upper_triangular, {}}},
                          {"one_based", {{}, Layout::one_based}},
                          {"packed", {{}, Layout::packed_lower}},
                          {"packed_upper", {{}, Layout::packed_upper}}});
}

int fraction_bits_in(const Field& field) {
  if (field.count() > 64) {
    field.fail(R"("fraction_bits" is at most 64, such as 15 for Q15.)");
  }
  return static_cast<int>(field.count());
}

Number value_in(const Field& field) {
  return field.is<bool>() ? static_cast<Number>(field.boolean()) : field.number();
}

void read_values(const Field& field, ParameterOverride& parameter) {
  if (!parameter.values.empty()) {
    field.fail_at_key(R"("value" and "values" exclude each other. Keep one.)");
  }
  if (field.key() == "value" && field.is<Setting::List>()) {
    field.fail(R"("value" is one number. To choose among several, write "values".)");
  }
  for (const Field& item : field.items()) {
    parameter.values.push_back(value_in(item));
  }
  if (parameter.values.empty()) {
    field.fail(R"("values" needs at least one number.)");
  }
}

void check_agreement(const Field& table, const ParameterOverride& parameter) {
  if (parameter.length && parameter.rows) {
    table.fail_at_key(R"("length" is for an array and "rows" for a matrix. Keep one.)");
  }
  for (const Number value : parameter.values) {
    if (parameter.range && !parameter.range->contains(value)) {
      table.fail_at_key(
          fmt::format("the value {} lies outside the range. Change one of them.", to_text(value)));
    }
  }
}

void read_parameter(const Field& table, const std::string& name,
                    std::vector<ParameterOverride>& parameters) {
  if (!table.is<Setting::Table>()) {
    table.fail(fmt::format("{} must be a table, such as {{ length = \"n\" }} or {{ value = 1 }}.",
                           in_quotes(name)));
  }
  ParameterOverride parameter{.name = name, .origin = table.origin()};
  const Field::Named<Field::Reader> readers{
      {"role", [&](const Field& field) { parameter.role = role_in(field); }},
      {"direction", [&](const Field& field) { parameter.direction = direction_in(field); }},
      {"type", [&](const Field& field) { parameter.type = type_in(field); }},
      {"length", [&](const Field& field) { parameter.length = extent_in(field); }},
      {"rows", [&](const Field& field) { parameter.rows = extent_in(field); }},
      {"columns", [&](const Field& field) { parameter.columns = extent_in(field); }},
      {"stride", [&](const Field& field) { parameter.stride = field.text(); }},
      {"range", [&](const Field& field) { parameter.range = range_in(field); }},
      {"sorted", [&](const Field& field) { parameter.order = order_in(field); }},
      {"kind", [&](const Field& field) { read_kind(field, parameter); }},
      {"fraction_bits",
       [&](const Field& field) { parameter.fraction_bits = fraction_bits_in(field); }},
      {"value", [&](const Field& field) { read_values(field, parameter); }},
      {"values", [&](const Field& field) { read_values(field, parameter); }},
      {"null", [&](const Field& field) { parameter.null = field.boolean(); }}};
  bool is_stated = false;
  for (const Field& entry : table.entries()) {
    // TOML reads `p.x = {...}` as a table `x` within `p`.
    if (entry.is<Setting::Table>()) {
      read_parameter(entry, name + "." + entry.key(), parameters);
    } else {
      entry.dispatch(readers);
      is_stated = true;
    }
  }
  if (is_stated) {
    check_agreement(table, parameter);
    parameters.push_back(std::move(parameter));
  }
}

} // namespace

std::vector<ParameterOverride> read_parameters(const Field& table) {
  std::vector<ParameterOverride> parameters;
  for (const Field& entry : table.entries()) {
    read_parameter(entry, entry.key(), parameters);
  }
  return parameters;
}

} // namespace metarel::config
