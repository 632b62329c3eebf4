#include "engine/evaluate/operations.h"

#include "engine/draw/arguments.h"
#include "engine/draw/random.h"
#include "engine/evaluate/arrays.h"
#include "engine/evaluate/matrices.h"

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

bool as_fields(Value& left, const Value& right, Workspace& workspace) {
  left.columns = left.columns > 0 && right.elements.size() % left.columns == 0 ? left.columns : 1;
  return joined(left, right, workspace);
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

template <bool (*Change)(Value&)>
bool whole(Value& value, const Value& /*unused*/, Workspace& /*unused*/) {
  return !value.elements.empty() && Change(value);
}

template <bool (*Change)(Value&, const Value&)>
bool whole_with(Value& value, const Value& other, Workspace& /*unused*/) {
  return !value.elements.empty() && !other.elements.empty() && Change(value, other);
}

Number itself(Number number) { return number; }
Number one_if_finite(Number number) { return std::isfinite(number) ? 1 : 0; }

/// Higher orders would take long.
template <Number (*Function)(int, Number)> Number of_order(Number order, Number x) {
  return std::fabs(order) <= 64 ? Function(static_cast<int>(order), x) : std::nanl("");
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
    {"fields", Sort::of_struct, 2, as_fields},
    {"shuffle", Sort::reordering, 1, rows<shuffled>, "is shuffled"},
    {"reverse", Sort::reordering, 1, rows<reversed>, "is reversed"},
    {"concat", Sort::resizing, 2, joined, "is followed by"},
    {"transpose", Sort::of_matrix, 1, transposed, "is transposed"},
    {"permute_rows", Sort::of_matrix, 1, rows<shuffled>, "has its rows permuted"},
    {"permute_columns", Sort::of_matrix, 1, columns<shuffled>, "has its columns permuted"},
    {"copy", Sort::selecting, 1, unary<itself>, "is passed again"},
    {"pick", Sort::selecting, 2, whole_with<pick>},
    {"finite", Sort::selecting, 1, unary<one_if_finite>},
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
    {"first", Sort::selecting, 1, whole<take_first>},
    {"last", Sort::selecting, 1, whole<take_last>},
    {"head", Sort::selecting, 2, whole_with<take_head>},
    {"tail", Sort::selecting, 2, whole_with<take_tail>},
    {"least", Sort::selecting, 1, whole<take_least>},
    {"greatest", Sort::selecting, 1, whole<take_greatest>},
    {"count", Sort::selecting, 1, whole<take_count>},
    {"sort", Sort::selecting, 1, whole<sort_elements>, "is sorted"},
    {"basis", Sort::selecting, 2, whole_with<make_basis>},
    {"impulse", Sort::selecting, 1, whole<make_impulse>},
    {"steady", Sort::selecting, 1, whole<make_steady>},
    {"identity", Sort::selecting, 1, whole<make_identity>},
    {"square", Sort::selecting, 1, whole<make_square>},
    {"corner", Sort::selecting, 1, whole<take_corner>},
    {"diagonal", Sort::selecting, 1, whole<take_diagonal>},
    {"cycle_axes", Sort::selecting, 1, whole<cycle_axes>, "has its axes cycled"},
    {"cycle_rows", Sort::selecting, 1, whole<cycle_rows>},
    {"cycle_columns", Sort::selecting, 1, whole<cycle_columns>},
    {"cycle_last", Sort::selecting, 1, whole<cycle_last>},
    {"swap_axes", Sort::selecting, 1, whole<swap_axes>, "has two axes swapped"},
    {"sum", Sort::derived, 1, whole<take_sum>},
    {"norm", Sort::derived, 1, whole<take_norm>},
    {"product", Sort::derived, 2, whole_with<multiply_matrices>},
    {"determinant", Sort::derived, 1, whole<take_determinant>},
    {"turn", Sort::derived, 2, whole_with<turn>},
    {"trunc", Sort::derived, 1, unary<truncl>},
    {"exp2", Sort::derived, 1, unary<exp2l>},
    {"expm1", Sort::derived, 1, unary<expm1l>},
    {"log1p", Sort::derived, 1, unary<log1pl>},
    {"asinh", Sort::derived, 1, unary<asinhl>},
    {"acosh", Sort::derived, 1, unary<acoshl>},
    {"atanh", Sort::derived, 1, unary<atanhl>},
    {"erf", Sort::derived, 1, unary<erfl>},
    {"erfc", Sort::derived, 1, unary<erfcl>},
    {"tgamma", Sort::derived, 1, unary<tgammal>},
    {"lgamma", Sort::derived, 1, unary<lgammal>},
    {"jn", Sort::derived, 2, binary<of_order<jnl>>},
    {"yn", Sort::derived, 2, binary<of_order<ynl>>},
    {"remainder", Sort::derived, 2, binary<remainderl>},
};

} // namespace

std::vector<Operation> all_operations() { return {std::begin(operations), std::end(operations)}; }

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
