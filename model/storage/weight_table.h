#pragma once

#include "core/hash.h"
#include "kernels/features.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::model {

/// Bytes that a model owns, or that lie in the program itself.
class Blob {
public:
  Blob() = default;
  explicit Blob(std::string bytes)
      : owner_(std::make_shared<const std::string>(std::move(bytes))), bytes_(*owner_) {}
  /// The bytes must outlive every copy.
  [[nodiscard]] static Blob borrowed(std::string_view bytes) {
    Blob blob;
    blob.bytes_ = bytes;
    return blob;
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

private:
  std::shared_ptr<const std::string> owner_;
  std::string_view bytes_;
};

/// For each feature, one weight a relation. The bytes hold the top 32 bits of every key in
/// ascending order, then a row for each: a `float` scale, and each weight as a signed byte.
class WeightTable {
public:
  struct Row {
    Hash key = 0;
    std::vector<float> weights;
  };

  WeightTable() = default;
  /// Of two rows whose keys start alike, the earlier is kept.
  WeightTable(std::vector<Row> rows, std::size_t columns);
  /// Throws `std::invalid_argument` unless the bytes are such a table.
  WeightTable(Blob blob, std::size_t columns);

  /// Adds each feature's value times its weights to the sums, one for each column. Returns the sum
  /// of the squared values of the features that the table has.
  double accumulate(const kernels::Features& features, std::span<float> sums) const;

  [[nodiscard]] const Blob& blob() const { return blob_; }

private:
  [[nodiscard]] std::uint32_t key_at(std::size_t index) const;

  Blob blob_;
  std::size_t columns_ = 0;
  std::size_t size_ = 0;
  /// Where the keys with each value of their first bits start. Hashes spread evenly.
  std::vector<std::uint32_t> starts_;
};

} // namespace metarel::model
