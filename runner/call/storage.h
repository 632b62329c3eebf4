#pragma once

#include "core/signature.h"
#include "runner/call/buffers.h"
#include "runner/call/numbers.h"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace metarel::runner {

/// The memory that holds one variable's numbers during a call.
class Storage {
public:
  enum class Layout : std::uint8_t {
    in_place,      ///< It has no buffer: it lies within an argument.
    flat,          ///< One buffer, with junk in any gaps.
    separate_rows, ///< A buffer for each row.
  };

  Storage(const Variable& variable, VariableId id);

  [[nodiscard]] Layout layout() const { return layout_; }
  void use_zone(std::size_t zone, Layout layout);

  /// Its stride or leading dimension. Zero if it has none.
  [[nodiscard]] std::size_t stride_in(const Values& values) const;
  /// Gives the variable a buffer that holds its value. If it has a stride, the buffer has room for
  /// `widest_stride` too, so that a function that mixes strides up gives a wrong value.
  void lay_out(const Values& values, std::size_t widest_stride, Buffers& buffers);

  [[nodiscard]] std::byte* begin() const { return begin_; }
  /// Where a walk over its items or rows stops.
  [[nodiscard]] std::byte* end() const { return line(lines_); }
  /// Lines are the items or rows, or the columns of a matrix that lies column by column.
  [[nodiscard]] std::size_t lines() const { return lines_; }
  [[nodiscard]] std::size_t lines_of(const Value& value) const {
    return column_major_ ? value.columns : value.rows();
  }
  [[nodiscard]] std::byte* line(std::size_t index) const {
    return begin_ + (index * pitch_ * codec_.size);
  }
  [[nodiscard]] std::size_t line_size() const { return line_length_ * codec_.size; }
  [[nodiscard]] bool is_matrix() const { return is_matrix_; }
  [[nodiscard]] std::size_t element_size() const { return codec_.size; }

  /// With its gaps. Empty unless the layout is flat.
  [[nodiscard]] std::vector<Number> whole_buffer() const;
  /// Without gaps, and at most `size` bytes.
  void store_in_place(const Value& value, std::byte* to, std::size_t size) const;
  /// `value` already has its shape, here and below.
  void load_in_place(const std::byte* from, Value& value) const;
  /// From memory that is laid out as its own buffer is.
  void load_flat(const std::byte* from, Value& value) const;
  void load_line(const std::byte* from, std::size_t index, Value& value) const;

private:
  void store_lines(const Value& value, std::byte* to, std::size_t pitch) const;
  void load_lines(const std::byte* from, std::size_t pitch, Value& value) const;
  [[nodiscard]] std::size_t line_length_of(const Value& value) const {
    return column_major_ ? value.rows() : value.columns;
  }

  NumberCodec codec_;
  VariableId id_;
  std::optional<VariableId> stride_;
  bool column_major_;
  bool is_matrix_;
  Layout layout_ = Layout::in_place;
  std::size_t zone_ = 0;

  std::byte* begin_ = nullptr;
  std::size_t lines_ = 0;
  std::size_t line_length_ = 0;
  /// Elements from one line to the next.
  std::size_t pitch_ = 0;
  /// The elements of a flat buffer, gaps included.
  std::size_t count_ = 0;
};

} // namespace metarel::runner
