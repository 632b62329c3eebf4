#pragma once

#include "core/signature.h"

#include <cstddef>
#include <vector>

namespace metarel::engine {

/// One variable's numbers in the order in which they lie in memory, with junk in any gaps. Compiled
/// code takes them from here one after another, and puts them back in the same way.
class Cells {
public:
  /// The stride or leading dimension of a variable. Zero if it has none.
  static std::size_t stride_in(const Variable& variable, const Values& values);

  /// With a `stride`, there is room for `widest_stride` too, so that a function that mixes strides
  /// up gives a wrong value.
  void spread(const Variable& variable, const Value& value, std::size_t stride,
              std::size_t widest_stride);
  /// Makes a value of what has been put back. `model` is the one that was spread.
  void gather(const Value& model, Value& value) const;

  /// The next numbers. Those beyond the end are zero.
  Number* next(std::size_t count);
  void rewind() { next_ = 0; }
  /// What is put back has these lines, with no gaps.
  void reshape(std::size_t line_count, std::size_t length);

  bool is_untouched() const { return next_ == 0 && size_ > 0; }
  const std::vector<Number>& numbers() const { return numbers_; }
  /// With the gaps.
  std::size_t size() const { return size_; }
  /// Lines are the items or rows, or the columns of a matrix that lies column by column.
  std::size_t lines() const { return lines_; }
  std::size_t line_length() const { return line_length_; }
  /// Where a walk over the lines stops.
  std::size_t end() const { return lines_ * pitch_; }

private:
  std::size_t index_of(std::size_t row, std::size_t column) const {
    return by_columns_ ? (column * pitch_) + row : (row * pitch_) + column;
  }
  bool is_dense() const { return !by_columns_ && pitch_ == line_length_ && size_ == end(); }

  void spread_lines(const Variable& variable, const Value& value, std::size_t stride,
                    std::size_t widest_stride);
  void gather_lines(const Value& model, Value& value) const;

  /// For a layout that is not dense: the value as it lies, and where each element is in that.
  Value laid_;
  std::vector<std::size_t> places_;
  std::vector<Number> numbers_;
  std::size_t next_ = 0;
  std::size_t size_ = 0;
  std::size_t lines_ = 0;
  std::size_t line_length_ = 0;
  /// Numbers from one line to the next.
  std::size_t pitch_ = 0;
  bool by_columns_ = false;
  bool is_reshaped_ = false;
};

} // namespace metarel::engine
