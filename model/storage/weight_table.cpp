#include "model/storage/weight_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace metarel::model {
namespace {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

using ShortKey = std::uint32_t;
constexpr unsigned directory_bits = 15;
constexpr float largest_byte = 127;

ShortKey short_key(Hash key) { return static_cast<ShortKey>(key >> 32U); }
std::size_t directory_slot(ShortKey key) { return key >> (32 - directory_bits); }

template <typename Value> void append_bytes(std::string& bytes, Value value) {
  const auto raw = std::bit_cast<std::array<char, sizeof(Value)>>(value);
  bytes.append(raw.data(), raw.size());
}

template <typename Value> Value value_at(const char* bytes) {
  Value value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

Blob encoded(std::vector<WeightTable::Row> rows) {
  const auto key_of = [](const WeightTable::Row& row) { return short_key(row.key); };
  std::ranges::stable_sort(rows, {}, key_of);
  rows.erase(std::ranges::unique(rows, {}, key_of).begin(), rows.end());
  std::string bytes;
  for (const WeightTable::Row& row : rows) {
    append_bytes(bytes, key_of(row));
  }
  for (const WeightTable::Row& row : rows) {
    float scale = 0;
    for (const float weight : row.weights) {
      scale = std::max(scale, std::abs(weight) / largest_byte);
    }
    append_bytes(bytes, scale);
    for (const float weight : row.weights) {
      append_bytes(bytes, static_cast<std::int8_t>(scale > 0 ? std::round(weight / scale) : 0));
    }
  }
  return Blob(std::move(bytes));
}

} // namespace

WeightTable::WeightTable(std::vector<Row> rows, std::size_t columns)
    : WeightTable(encoded(std::move(rows)), columns) {}

WeightTable::WeightTable(Blob blob, std::size_t columns)
    : blob_(std::move(blob)), columns_(columns), starts_((1U << directory_bits) + 1) {
  const std::size_t bytes_per_feature = sizeof(ShortKey) + sizeof(float) + columns;
  if (blob_.bytes().size() % bytes_per_feature != 0) {
    throw std::invalid_argument("the weights do not match the relations");
  }
  size_ = blob_.bytes().size() / bytes_per_feature;
  for (std::size_t index = 0; index < size_; ++index) {
    ++starts_[directory_slot(key_at(index)) + 1];
  }
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
}

std::uint32_t WeightTable::key_at(std::size_t index) const {
  return value_at<ShortKey>(blob_.bytes().data() + (index * sizeof(ShortKey)));
}

double WeightTable::accumulate(const kernels::Features& features, std::span<float> sums) const {
  if (size_ == 0) {
    return 0;
  }
  const std::size_t columns = columns_;
  const char* const rows = blob_.bytes().data() + (size_ * sizeof(ShortKey));
  double known = 0;
  for (const auto [key, value] : features) {
    const std::size_t slot = directory_slot(short_key(key));
    std::size_t index = starts_[slot];
    while (index < starts_[slot + 1] && key_at(index) != short_key(key)) {
      ++index;
    }
    if (index == starts_[slot + 1]) {
      continue;
    }
    const char* const row = rows + (index * (sizeof(float) + columns));
    const float factor = value * value_at<float>(row);
    for (std::size_t column = 0; column < columns; ++column) {
      sums[column] +=
          factor * static_cast<float>(static_cast<std::int8_t>(row[sizeof(float) + column]));
    }
    known += value * value;
  }
  return known;
}

} // namespace metarel::model
