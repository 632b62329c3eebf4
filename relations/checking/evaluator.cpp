#include "relations/checking/evaluator.h"

#include "relations/inputs/arguments.h"
#include "relations/inputs/random.h"
#include "relations/syntax.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace metarel::relations {
namespace {

/// Leaves the result in `left`. A single number is repeated to match the other side.
template <class Operation>
bool combine_elements(Value& left, const Value& right, Operation operation) {
  if (right.elements.size() == 1) {
    const Number number = number_of(right);
    for (Number& element : left.elements) {
      element = operation(element, number);
    }
  } else if (left.elements.size() == 1) {
    const Number number = number_of(left);
    left = right;
    for (Number& element : left.elements) {
      element = operation(number, element);
    }
  } else if (left.elements.size() == right.elements.size()) {
    std::ranges::transform(left.elements, right.elements, left.elements.begin(), operation);
  } else {
    return false;
  }
  return true;
}

bool apply_binary(const Expression& expression, Value& left, const Value& right) {
  switch (expression.kind) {
  case Kind::add:
    return combine_elements(left, right, std::plus<>());
  case Kind::subtract:
    return combine_elements(left, right, std::minus<>());
  case Kind::multiply:
    return combine_elements(left, right, std::multiplies<>());
  case Kind::divide:
    return combine_elements(left, right, std::divides<>());
  case Kind::function:
    return combine_elements(left, right, find_math_function(expression.name)->binary);
  default:
    left.elements.insert(left.elements.end(), right.elements.begin(), right.elements.end());
    return left.columns > 0 && right.elements.size() % left.columns == 0;
  }
}

} // namespace

bool Evaluator::evaluate(const Expression& expression, const Pair& pair,
                         std::span<const Value* const> results, Value& value) {
  pair_ = &pair;
  results_ = results;
  return compute(expression, value, 0);
}

bool Evaluator::compute(const Expression& expression, Value& value, std::size_t depth) {
  switch (expression.kind) {
  case Kind::number:
    set_number(value, expression.number);
    return true;
  case Kind::shift:
  case Kind::scale:
    set_number(value, expression.kind == Kind::shift ? pair_->shift : pair_->scale);
    return true;
  case Kind::source:
    value = pair_->source[expression.index];
    return true;
  case Kind::second:
  case Kind::element:
    value = (expression.kind == Kind::second ? pair_->second : pair_->element)[expression.index];
    return true;
  case Kind::result:
    value = *results_[expression.index];
    return true;
  default:
    break;
  }
  if (!compute(expression.operands.front(), value, depth)) {
    return false;
  }
  if (expression.operands.size() == 2) {
    operands_.resize(std::max(operands_.size(), depth + 1));
    // Taken out for the while, as deeper operands may make the vector grow.
    Value right = std::move(operands_[depth]);
    const bool fits = compute(expression.operands.back(), right, depth + 1) &&
                      apply_binary(expression, value, right);
    operands_[depth] = std::move(right);
    return fits;
  }
  if (expression.kind == Kind::negate) {
    std::ranges::transform(value.elements, value.elements.begin(), std::negate<>());
  } else if (expression.kind == Kind::function) {
    std::ranges::transform(value.elements, value.elements.begin(),
                           find_math_function(expression.name)->unary);
  } else if (!value.elements.empty()) {
    rearrange(expression.kind, value);
  }
  return true;
}

void Evaluator::rearrange(Kind kind, Value& value) {
  const std::size_t rows = value.rows();
  const std::size_t columns = value.columns;
  if (kind == Kind::remove_any_one) {
    const std::size_t removed = Random(combine(pair_->arrangement, rows)).below(rows);
    const auto first = value.elements.begin() + static_cast<std::ptrdiff_t>(removed * columns);
    value.elements.erase(first, first + static_cast<std::ptrdiff_t>(columns));
    return;
  }
  copy_ = value.elements;
  const auto take_from = [&](auto place_of) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        value.elements[(row * columns) + column] = copy_[place_of(row, column)];
      }
    }
  };
  if (kind == Kind::reverse) {
    take_from(
        [&](std::size_t row, std::size_t column) { return ((rows - 1 - row) * columns) + column; });
  } else if (kind == Kind::transpose) {
    take_from([&](std::size_t row, std::size_t column) {
      const std::size_t place = (row * columns) + column;
      return (place % rows * columns) + (place / rows);
    });
    value.columns = rows;
  } else if (kind == Kind::permute_columns) {
    draw_permutation(columns);
    take_from(
        [&](std::size_t row, std::size_t column) { return (row * columns) + order_[column]; });
  } else {
    draw_permutation(rows);
    take_from(
        [&](std::size_t row, std::size_t column) { return (order_[row] * columns) + column; });
  }
}

void Evaluator::draw_permutation(std::size_t count) {
  order_.resize(count);
  std::iota(order_.begin(), order_.end(), 0);
  Random random(combine(pair_->arrangement, count));
  while (count > 1 && std::ranges::is_sorted(order_)) {
    for (std::size_t left = count; left > 1; --left) {
      std::swap(order_[left - 1], order_[random.below(left)]);
    }
  }
}

} // namespace metarel::relations
