#include "engine/evaluate/operations.h"

#include "engine/draw/arguments.h"
#include "engine/draw/random.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace metarel::engine {
namespace {

template <class Function>
bool combine_elements(Value& left, const Value& right, Function function) {
  if (right.elements.size() == 1) {
    const Number number = number_of(right);
    for (Number& element : left.elements) {
      element = function(element, number);
    }
  } else if (left.elements.size() == 1) {
    const Number number = number_of(left);
    left = right;
    for (Number& element : left.elements) {
      element = function(number, element);
    }
  } else if (left.elements.size() == right.elements.size()) {
    std::transform(left.elements.begin(), left.elements.end(), right.elements.begin(),
                   left.elements.begin(), function);
  } else {
    return false;
  }
  return true;
}

template <class Function> bool arithmetic(Value& left, const Value& right, Workspace& /*unused*/) {
  return combine_elements(left, right, Function());
}

template <Number (*Function)(Number, Number)>
bool binary(Value& left, const Value& right, Workspace& /*unused*/) {
  return combine_elements(left, right, Function);
}

template <Number (*Function)(Number)>
bool unary(Value& value, const Value& /*unused*/, Workspace& /*unused*/) {
  std::transform(value.elements.begin(), value.elements.end(), value.elements.begin(), Function);
  return true;
}

Number negated(Number number) { return -number; }

bool joined(Value& left, const Value& right, Workspace& /*unused*/) {
  left.elements.insert(left.elements.end(), right.elements.begin(), right.elements.end());
  return left.columns > 0 && right.elements.size() % left.columns == 0;
}

/// Fills `order` with the place that each item of the result has in the operand. Within one pair,
/// it has to be the same for all operands of one length.
using Selection = void (*)(std::vector<std::size_t>& order, Random random);

void shuffled(std::vector<std::size_t>& order, Random random) {
  while (order.size() > 1 && std::is_sorted(order.begin(), order.end())) {
    for (std::size_t left = order.size(); left > 1; --left) {
      std::swap(order[left - 1], order[random.below(left)]);
    }
  }
}

void reversed(std::vector<std::size_t>& order, Random /*unused*/) {
  std::reverse(order.begin(), order.end());
}

void rotated(std::vector<std::size_t>& order, Random random) {
  const auto places = static_cast<std::ptrdiff_t>(random.between(1, order.size() - 1));
  std::rotate(order.begin(), order.begin() + places, order.end());
}

void without_one(std::vector<std::size_t>& order, Random random) {
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(random.below(order.size())));
}

template <Selection Select> bool rows(Value& value, const Value& /*unused*/, Workspace& workspace) {
  if (value.rows() == 0) {
    return true;
  }
  std::vector<std::size_t>& order = workspace.order;
  order.resize(value.rows());
  std::iota(order.begin(), order.end(), 0);
  Select(order, Random(combine(workspace.arrangement, order.size())));
  workspace.copy.swap(value.elements);
  value.elements.resize(order.size() * value.columns);
  for (std::size_t row = 0; row < order.size(); ++row) {
    std::copy_n(&workspace.copy[order[row] * value.columns], value.columns,
                &value.elements[row * value.columns]);
  }
  return true;
}

bool transposed(Value& value, const Value& /*unused*/, Workspace& workspace) {
  const std::size_t height = value.rows();
  workspace.copy = value.elements;
  for (std::size_t place = 0; place < height * value.columns; ++place) {
    value.elements[place] = workspace.copy[(place % height * value.columns) + (place / height)];
  }
  value.columns = height == 0 ? value.columns : height;
  return true;
}

template <Selection Select> bool columns(Value& value, const Value& none, Workspace& workspace) {
  return transposed(value, none, workspace) && rows<Select>(value, none, workspace) &&
         transposed(value, none, workspace);
}

using Sort = Operation::Kind;

// It starts in the order of `Operator`. A new row is all that the notation, the checks, the reports
// and exported tests need.
constexpr Operation operations[] = {
    {"-", Sort::arithmetic, 1, unary<negated>, "is negated"},
    {"+", Sort::arithmetic, 2, arithmetic<std::plus<>>},
    {"-", Sort::arithmetic, 2, arithmetic<std::minus<>>},
    {"*", Sort::arithmetic, 2, arithmetic<std::multiplies<>>},
    {"/", Sort::arithmetic, 2, arithmetic<std::divides<>>},
    {"fields", Sort::of_struct, 2, joined},
    {"shuffle", Sort::reordering, 1, rows<shuffled>, "is shuffled"},
    {"reverse", Sort::reordering, 1, rows<reversed>, "is reversed"},
    {"concat", Sort::resizing, 2, joined, "is followed by"},
    {"transpose", Sort::of_matrix, 1, transposed, "is transposed"},
    {"permute_rows", Sort::of_matrix, 1, rows<shuffled>, "has its rows permuted"},
    {"permute_columns", Sort::of_matrix, 1, columns<shuffled>, "has its columns permuted"},
    {"append", Sort::resizing, 2, joined, "gains the element"},
    {"remove_any_one", Sort::resizing, 1, rows<without_one>, "loses one element"},
    {"rotate", Sort::reordering, 1, rows<rotated>, "is rotated"},
    {"fabs", Sort::mathematics, 1, unary<fabsl>},
    {"sqrt", Sort::mathematics, 1, unary<sqrtl>},
    {"cbrt", Sort::mathematics, 1, unary<cbrtl>},
    {"exp", Sort::mathematics, 1, unary<expl>},
    {"log", Sort::mathematics, 1, unary<logl>},
    {"log2", Sort::mathematics, 1, unary<log2l>},
    {"log10", Sort::mathematics, 1, unary<log10l>},
    {"sin", Sort::mathematics, 1, unary<sinl>},
    {"cos", Sort::mathematics, 1, unary<cosl>},
    {"tan", Sort::mathematics, 1, unary<tanl>},
    {"asin", Sort::mathematics, 1, unary<asinl>},
    {"acos", Sort::mathematics, 1, unary<acosl>},
    {"atan", Sort::mathematics, 1, unary<atanl>},
    {"sinh", Sort::mathematics, 1, unary<sinhl>},
    {"cosh", Sort::mathematics, 1, unary<coshl>},
    {"tanh", Sort::mathematics, 1, unary<tanhl>},
    {"floor", Sort::mathematics, 1, unary<floorl>},
    {"ceil", Sort::mathematics, 1, unary<ceill>},
    {"round", Sort::mathematics, 1, unary<roundl>},
    {"pow", Sort::mathematics, 2, binary<powl>},
    {"fmin", Sort::mathematics, 2, binary<fminl>},
    {"fmax", Sort::mathematics, 2, binary<fmaxl>},
    {"fmod", Sort::mathematics, 2, binary<fmodl>},
    {"hypot", Sort::mathematics, 2, binary<hypotl>},
    {"atan2", Sort::mathematics, 2, binary<atan2l>},
};

} // namespace

const Operation& operation_of(Operator operation) {
  return operations[static_cast<std::size_t>(operation)];
}

std::optional<Operator> operator_named(const std::string& name) {
  for (const Operation& operation : operations) {
    if (name == operation.name) {
      return static_cast<Operator>(&operation - operations);
    }
  }
  return {};
}

bool uses(const Term& root, Operation::Kind kind) {
  return any_term(root, [kind](const Term& term) {
    return term.kind == Term::Kind::operation && operation_of(term.operation).kind == kind;
  });
}

} // namespace metarel::engine
