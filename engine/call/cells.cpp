#include "engine/call/cells.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace metarel::engine {

namespace {

std::size_t place_in(const Variable& variable, std::size_t row, std::size_t column,
                     std::size_t columns) {
  const std::size_t early = std::min(row, column);
  const std::size_t late = std::max(row, column);
  if (variable.layout != Layout::one_based) {
    return variable.layout == Layout::packed_lower ? (late * (late + 1) / 2) + early
                                                   : (early * (2 * columns - early - 1) / 2) + late;
  }
  const std::size_t lead = variable.shape == Shape::matrix ? 1 : 0;
  return ((row + 1) * (columns + lead)) + column + lead;
}

} // namespace

std::size_t Cells::stride_in(const Variable& variable, const Values& values) {
  // Such a stride is refused for the memory that it takes.
  constexpr double widest = 1 << 30;
  if (!variable.stride || values[*variable.stride].elements.empty()) {
    return 0;
  }
  const double stride = std::fabs(static_cast<double>(values[*variable.stride].elements.front()));
  return static_cast<std::size_t>(stride < widest ? stride : widest);
}

void Cells::spread(const Variable& variable, const Value& value, std::size_t stride,
                   std::size_t widest_stride) {
  places_.clear();
  if (variable.layout == Layout::dense || value.elements.empty()) {
    spread_lines(variable, value, stride, widest_stride);
    return;
  }
  for (std::size_t at = 0; at < value.elements.size(); ++at) {
    places_.push_back(place_in(variable, at / value.columns, at % value.columns, value.columns));
  }
  constexpr Number junk = 77;
  const bool is_matrix = variable.shape == Shape::matrix;
  laid_.columns = variable.layout == Layout::one_based ? value.columns + (is_matrix ? 1 : 0) : 1;
  laid_.elements.assign(places_.back() + 1, junk);
  for (std::size_t at = 0; at < places_.size(); ++at) {
    laid_.elements[places_[at]] = value.elements[at];
  }
  spread_lines(variable, laid_, stride, widest_stride);
}

void Cells::spread_lines(const Variable& variable, const Value& value, std::size_t stride,
                         std::size_t widest_stride) {
  const std::size_t rows = value.columns == 1 ? value.elements.size() : value.rows();
  by_columns_ = variable.column_major;
  is_reshaped_ = false;
  next_ = 0;
  lines_ = by_columns_ ? value.columns : rows;
  line_length_ = by_columns_ ? rows : value.columns;
  pitch_ = std::max(line_length_, stride);
  const std::size_t room = std::max(pitch_, widest_stride);
  // As in the BLAS, a matrix has padding after its last line too, and a strided array has none.
  size_ = variable.shape == Shape::matrix || lines_ == 0 ? lines_ * room
                                                         : ((lines_ - 1) * room) + line_length_;
  if (is_dense()) {
    numbers_ = value.elements;
    return;
  }
  constexpr std::size_t most_cells = std::size_t{1} << 25U;
  if (size_ > most_cells) {
    throw std::length_error("an argument is too large");
  }
  numbers_.resize(size_);
  for (std::size_t at = 0; at < size_; ++at) {
    numbers_[at] =
        static_cast<int>(variable.type == NumberType::boolean ? at % 2 : 41 + (at * 29 % 64));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < value.columns; ++column) {
      numbers_[index_of(row, column)] = value.elements[(row * value.columns) + column];
    }
  }
}

Number* Cells::next(std::size_t count) {
  next_ += count;
  if (next_ > numbers_.size()) {
    numbers_.resize(next_);
  }
  return numbers_.data() + next_ - count;
}

void Cells::reshape(std::size_t line_count, std::size_t length) {
  is_reshaped_ = true;
  lines_ = line_count;
  pitch_ = line_length_ = length;
  size_ = end();
}

void Cells::gather(const Value& model, Value& value) const {
  gather_lines(places_.empty() ? model : laid_, value);
  if (!places_.empty() && value.elements.size() == laid_.elements.size()) {
    const std::vector<Number> laid = value.elements;
    value = model;
    for (std::size_t at = 0; at < places_.size(); ++at) {
      value.elements[at] = laid[places_[at]];
    }
  }
}

void Cells::gather_lines(const Value& model, Value& value) const {
  value.columns = !is_reshaped_ ? model.columns : by_columns_ ? lines_ : line_length_;
  if (is_dense() || next_ < size_) {
    value.elements.assign(numbers_.data(), numbers_.data() + next_);
    value.columns = value.columns != 0 && next_ % value.columns == 0 ? value.columns : 1;
    return;
  }
  value.elements.resize(lines_ * line_length_);
  for (std::size_t at = 0; at < value.elements.size(); ++at) {
    value.elements[at] = numbers_[index_of(at / value.columns, at % value.columns)];
  }
}

} // namespace metarel::engine
