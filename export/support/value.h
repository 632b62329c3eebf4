#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace mr {

using Number = long double;
constexpr Number infinity = std::numeric_limits<Number>::infinity();
constexpr Number undefined = std::numeric_limits<Number>::quiet_NaN();
constexpr Number pi = 3.14159265358979323846L;    //@ if mr::pi
constexpr Number euler = 2.71828182845904523536L; //@ if mr::euler

// A number, an array, or a matrix row by row. Arithmetic works element by element.
struct Value {
  Value() = default;
  Value(Number number) : elements(1, number), is_scalar(true) {}
  Value(std::vector<Number> all, std::size_t width) : elements(std::move(all)), columns(width) {}

  std::size_t size() const { return elements.size(); }
  std::size_t rows() const { return columns == 0 ? 0 : size() / columns; }
  Number at(std::size_t i) const { return elements[is_scalar ? 0 : i]; }
  // The largest magnitude, or infinity if any element is not finite.
  Number magnitude() const {
    Number largest = 0;
    for (const Number element : elements) {
      largest = std::isnan(element) ? infinity : std::max(largest, std::fabs(element));
    }
    return largest;
  }

  std::vector<Number> elements;
  std::size_t columns = 1;
  bool is_scalar = false;
};

template <class Operation> Value each(Operation operation, const Value& a, const Value& b) {
  if (!a.is_scalar && !b.is_scalar && a.size() != b.size()) {
    return undefined;
  }
  Value result = a.is_scalar ? b : a;
  for (std::size_t i = 0; i < result.size(); ++i) {
    result.elements[i] = operation(a.at(i), b.at(i));
  }
  return result;
}
//@ if mr::each
inline Value each(Number (*function)(Number), const Value& a) {
  return each([&](Number element, Number) { return function(element); }, a, a);
}
//@ end

inline Value operator+(const Value& a, const Value& b) { return each(std::plus<>(), a, b); }
inline Value operator-(const Value& a, const Value& b) { return each(std::minus<>(), a, b); }
inline Value operator*(const Value& a, const Value& b) { return each(std::multiplies<>(), a, b); }
inline Value operator/(const Value& a, const Value& b) { return each(std::divides<>(), a, b); }
inline Value operator-(const Value& a) { return 0 - a; }

//@ if mr::concat mr::append
inline Value concat(const Value& a, const Value& b) {
  Value result(a.elements, a.columns);
  result.elements.insert(result.elements.end(), b.elements.begin(), b.elements.end());
  return result;
}
//@ end
//@ if mr::append
inline Value append(const Value& a, const Value& item) { return concat(a, item); }
//@ end
//@ if mr::rows_of mr::reverse trial.shuffle trial.permute_ trial.remove_any_one
inline Value rows_of(const Value& a, const std::vector<std::size_t>& rows) {
  Value result({}, a.columns);
  for (const std::size_t row : rows) {
    for (std::size_t column = 0; column < a.columns; ++column) {
      result.elements.push_back(row < a.rows() ? a.at(row * a.columns + column) : undefined);
    }
  }
  return result;
}
//@ end
//@ if mr::reverse
inline Value reverse(const Value& a) {
  std::vector<std::size_t> rows;
  for (std::size_t row = a.rows(); row > 0; --row) {
    rows.push_back(row - 1);
  }
  return rows_of(a, rows);
}
//@ end
//@ if mr::transpose trial.permute_columns
inline Value transpose(const Value& a) {
  Value result(a.elements, a.rows());
  for (std::size_t i = 0; i < a.size(); ++i) {
    result.elements[i % a.columns * a.rows() + i / a.columns] = a.at(i);
  }
  return result;
}
//@ end

} // namespace mr
