#include "runner/call/storage.h"

#include <algorithm>
#include <cmath>

namespace metarel::runner {

Storage::Storage(const Variable& variable, VariableId id)
    : codec_(codec_of(variable.type)), id_(id), stride_(variable.stride),
      column_major_(variable.column_major), is_matrix_(variable.shape == Shape::matrix) {}

void Storage::use_zone(std::size_t zone, Layout layout) {
  zone_ = zone;
  layout_ = layout;
}

std::size_t Storage::stride_in(const Values& values) const {
  constexpr double widest = 0x1p31;
  if (!stride_ || values[*stride_].elements.empty()) {
    return 0;
  }
  const double stride = std::fabs(static_cast<double>(values[*stride_].elements.front()));
  return static_cast<std::size_t>(std::min(widest, stride));
}

void Storage::lay_out(const Values& values, std::size_t widest_stride, Buffers& buffers) {
  const Value& value = values[id_];
  const std::size_t rows = value.columns == 1 ? value.elements.size() : value.rows();
  lines_ = column_major_ ? value.columns : rows;
  line_length_ = column_major_ ? rows : value.columns;
  pitch_ = line_length_;
  if (layout_ == Layout::separate_rows) {
    pitch_ = Buffers::row_pitch(line_size()) / codec_.size;
    begin_ = buffers.place_rows(zone_, lines_, line_size());
    store_lines(value, begin_, pitch_);
    return;
  }
  pitch_ = std::max(pitch_, stride_in(values));
  const std::size_t room = stride_ ? std::max(pitch_, widest_stride) : pitch_;
  // As in the BLAS, a matrix has padding after its last line too, and a strided array has none.
  count_ = is_matrix_ || lines_ == 0 ? lines_ * room : ((lines_ - 1) * room) + line_length_;
  begin_ = buffers.place(zone_, count_ * codec_.size);
  if (room > line_length_) {
    codec_.fill_with_junk(begin_, count_);
  }
  store_lines(value, begin_, pitch_);
}

std::vector<Number> Storage::whole_buffer() const {
  std::vector<Number> numbers(count_);
  codec_.load(begin_, 1, numbers.data(), 1, count_);
  return numbers;
}

void Storage::store_in_place(const Value& value, std::byte* to, std::size_t size) const {
  const std::size_t count = value.elements.size();
  if (count * codec_.size > size) {
    codec_.store(value.elements.data(), 1, to, 1, size / codec_.size);
  } else {
    store_lines(value, to, line_length_of(value));
  }
}

void Storage::load_in_place(const std::byte* from, Value& value) const {
  load_lines(from, line_length_of(value), value);
}

void Storage::load_flat(const std::byte* from, Value& value) const {
  load_lines(from, pitch_, value);
}

void Storage::load_line(const std::byte* from, std::size_t index, Value& value) const {
  if (column_major_) {
    codec_.load(from, 1, value.elements.data() + index, value.columns, value.rows());
  } else {
    codec_.load(from, 1, value.elements.data() + (index * value.columns), 1, value.columns);
  }
}

void Storage::store_lines(const Value& value, std::byte* to, std::size_t pitch) const {
  const Number* const from = value.elements.data();
  if (!column_major_ && pitch == value.columns) {
    codec_.store(from, 1, to, 1, value.elements.size());
    return;
  }
  const std::size_t rows = value.rows();
  for (std::size_t column = 0; rows > 0 && column < value.columns; ++column) {
    codec_.store(from + column, value.columns,
                 to + (column * (column_major_ ? pitch : 1) * codec_.size),
                 column_major_ ? 1 : pitch, rows);
  }
}

void Storage::load_lines(const std::byte* from, std::size_t pitch, Value& value) const {
  Number* const to = value.elements.data();
  if (!column_major_ && pitch == value.columns) {
    codec_.load(from, 1, to, 1, value.elements.size());
    return;
  }
  const std::size_t rows = value.rows();
  for (std::size_t column = 0; rows > 0 && column < value.columns; ++column) {
    codec_.load(from + (column * (column_major_ ? pitch : 1) * codec_.size),
                column_major_ ? 1 : pitch, to + column, value.columns, rows);
  }
}

} // namespace metarel::runner
