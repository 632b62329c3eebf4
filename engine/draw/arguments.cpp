#include "engine/draw/arguments.h"

#include "core/ranges.h"
#include "engine/draw/forms.h"
#include "engine/draw/random.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace metarel::engine {
namespace {

constexpr std::size_t most_output_elements = std::size_t{1} << 16U;

std::size_t line_length(const Variable& matrix, const Value& value) {
  return matrix.column_major ? value.rows() : value.columns;
}

bool has_own_size(const Signature& signature, const Variable& variable, const Value& value,
                  const Values& arguments) {
  if (variable.shape == Shape::scalar) {
    if (value.elements.size() != 1 || !variable.limit) {
      return value.elements.size() == 1;
    }
    const Number first = variable.role == Role::window ? 1 : 0;
    return number_of(value) >= first &&
           number_of(value) < number_of(arguments[*variable.limit]) + first;
  }
  const std::size_t columns = variable.columns.evaluate(arguments);
  const bool is_padded =
      variable.stride && signature.variables[*variable.stride].role == Role::leading_dimension;
  return value.columns == columns && !value.elements.empty() &&
         value.elements.size() == variable.rows.evaluate(arguments) * columns &&
         (!is_padded || number_of(arguments[*variable.stride]) >=
                            static_cast<Number>(line_length(variable, value)));
}

/// Far from ordinary results, and different from one element and one call to the next.
void fill_with_junk(NumberType type, Hash seed, std::vector<Number>& elements) {
  const bool is_narrow = size_of(type) <= 2;
  const Hash spread = type == NumberType::boolean ? 1 : is_narrow ? 31 : (1U << 20U) - 1;
  // Each of them is a value of the type.
  const double step = is_narrow && is_floating(type) ? std::ldexp(1.0, 16 - digits_of(type)) : 1;
  const double top =
      is_narrow ? std::min(static_cast<double>(highest_of(type)), 65536 - step) : 3014656;
  for (Number& element : elements) {
    seed = (seed * 6364136223846793005ULL) + 1442695040888963407ULL;
    element = top - (step * static_cast<int>((seed >> 40U) & spread));
  }
}

} // namespace

void set_number(Value& scalar, Number number) {
  scalar.elements.resize(1);
  scalar.elements.front() = number;
  scalar.columns = 1;
}

void solve_extent(const Extent& extent, std::size_t count, Values& arguments) {
  if (extent.terms.size() != 1 || extent.evaluate(arguments) == count) {
    return;
  }
  const Extent::Term& term = extent.terms.front();
  const int length = ((static_cast<int>(count) * extent.divisor) - extent.constant) / term.factor;
  set_number(arguments[term.variable], length);
}

void follow_size(const Signature& signature, VariableId array, Values& arguments) {
  const Variable& variable = signature.variables[array];
  solve_extent(variable.rows, arguments[array].rows(), arguments);
  solve_extent(variable.columns, arguments[array].columns, arguments);
  for (const Variable& matrix : signature.variables) {
    if (matrix.stride && signature.variables[*matrix.stride].role == Role::leading_dimension) {
      const Extent& line = matrix.column_major ? matrix.rows : matrix.columns;
      Number& leading = arguments[*matrix.stride].elements.front();
      leading = std::max(leading, static_cast<Number>(line.evaluate(arguments)));
    }
  }
}

bool has_consistent_sizes(const Signature& signature, const Values& arguments) {
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (is_input(variable) && !has_own_size(signature, variable, arguments[id], arguments)) {
      return false;
    }
  }
  return true;
}

bool is_allowed(const Variable& variable, const Value& value) {
  const Domain& domain = variable.domain;
  const std::vector<Number>& elements = value.elements;
  if (domain.allowed.is_bounded() &&
      !all_in(elements, [&](Number number) { return domain.allowed.contains(number); })) {
    return false;
  }
  if (!domain.choices.empty() &&
      !all_in(elements, [&](Number number) { return is_among(number, domain.choices); })) {
    return false;
  }
  if (domain.form != Form::any && !has_form(domain.form, variable.type, value)) {
    return false;
  }
  return domain.order == Order::any ||
         (domain.order == Order::ascending
              ? std::is_sorted(elements.begin(), elements.end())
              : std::adjacent_find(elements.begin(), elements.end(), std::greater_equal<>()) ==
                    elements.end());
}

bool meets_orderings(const Signature& signature, const Values& arguments) {
  return all_in(signature.orderings, [&](const Ordering& ordering) {
    return number_of(arguments[ordering.lower]) <= number_of(arguments[ordering.upper]);
  });
}

bool meets_premises(const Signature& signature, const std::vector<Premise>& premises,
                    const Values& arguments) {
  return all_in(premises, [&](const Premise& premise) {
    const Value& value = arguments[premise.variable];
    return all_in(value.elements, [&](Number number) { return premise.range.contains(number); }) &&
           (premise.form == Form::any ||
            has_form(premise.form, signature.variables[premise.variable].type, value));
  });
}

bool is_valid_input(const Signature& signature, const Values& arguments) {
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (is_input(variable) && !is_allowed(variable, arguments[id])) {
      return false;
    }
  }
  return has_consistent_sizes(signature, arguments) && meets_orderings(signature, arguments);
}

void set_seeds(const Signature& signature, Hash luck, Values& arguments) {
  Random random(luck);
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (variable.role == Role::seed) {
      // Many generators refuse zero, and some the highest value.
      const auto choices = static_cast<Hash>(std::min(highest_of(variable.type), 1.8e19L)) - 1;
      Value& value = arguments[id];
      value.columns = variable.columns.evaluate(arguments);
      value.elements.resize(variable.rows.evaluate(arguments) * value.columns);
      for (Number& element : value.elements) {
        element = static_cast<Number>(1 + (random.bits() % choices));
      }
    }
  }
}

void prepare_outputs(const Signature& signature, Hash seed, Values& arguments) {
  // A real call may be larger than any that is drawn.
  std::size_t most_elements = most_output_elements;
  for (VariableId id = 0; id < arguments.size(); ++id) {
    if (is_input(signature.variables[id])) {
      const std::size_t given = arguments[id].elements.size();
      most_elements = std::max(most_elements, given > most_output_elements / 16 ? 16 * given : 0);
    }
  }
  // Scalars come first, as the extent of an array may name one that is an output.
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (!is_input(variable) && variable.shape == Shape::scalar) {
      set_number(arguments[id], 0);
      if (variable.role == Role::data && !variable.starts_at_zero) {
        fill_with_junk(variable.type, seed + id, arguments[id].elements);
      }
    }
  }
  for (VariableId id = 0; id < arguments.size(); ++id) {
    const Variable& variable = signature.variables[id];
    if (is_input(variable) || variable.shape == Shape::scalar) {
      continue;
    }
    Value& value = arguments[id];
    value.columns = std::max<std::size_t>(variable.columns.evaluate(arguments), 1);
    const std::size_t rows = variable.sized_by_callee ? 0 : variable.rows.evaluate(arguments);
    value.elements.resize(std::min(rows, most_elements / value.columns) * value.columns);
    if (variable.role == Role::data && !variable.starts_at_zero) {
      fill_with_junk(variable.type, seed + id, value.elements);
    } else {
      std::fill(value.elements.begin(), value.elements.end(), 0);
    }
  }
}

} // namespace metarel::engine
