#include "kernels/gram.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <numeric>
#include <ranges>

namespace metarel::kernels {
namespace {

struct Posting {
  std::uint32_t row;
  float value;
};

/// For each key in one share of the hashes: the rows that have it, in ascending order.
class InvertedIndex {
public:
  [[nodiscard]] static std::size_t share_of(Hash key, std::size_t shares) {
    return ((key >> 32U) * shares) >> 32U;
  }

  void build(std::span<const Features> rows, std::size_t share, std::size_t shares) {
    std::size_t total = 0;
    for (const Features& row : rows) {
      total += row.size();
    }
    keys_ = KeyIndex(total / shares / 2);
    struct Entry {
      std::uint32_t key;
      Posting posting;
    };
    std::vector<Entry> entries;
    entries.reserve(std::min(total, (total + (total / 4)) / shares));
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      for (const auto [key, value] : rows[row]) {
        if (share_of(key, shares) == share) {
          entries.push_back({keys_.add(key), {row, value}});
        }
      }
    }
    starts_.assign(keys_.keys().size(), 0);
    for (const Entry& entry : entries) {
      ++starts_[entry.key];
    }
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    postings_.resize(entries.size());
    for (const Entry& entry : std::views::reverse(entries)) {
      postings_[--starts_[entry.key]] = entry.posting;
    }
  }

  [[nodiscard]] const Posting* first_posting(Hash key) const {
    return &postings_[starts_[keys_.at(key)]];
  }

private:
  KeyIndex keys_;
  std::vector<std::uint32_t> starts_;
  std::vector<Posting> postings_;
};

} // namespace

GramMatrix::GramMatrix(std::span<const Features> rows)
    : size_(rows.size()), values_(std::make_unique_for_overwrite<float[]>(start_of(size_))) {
  // Each share reads all the features, so many shares would cost more than they save.
  const auto shares =
      static_cast<std::size_t>(std::min(tbb::this_task_arena::max_concurrency(), 8));
  std::vector<InvertedIndex> indices(shares);
  tbb::parallel_for(std::size_t{0}, shares,
                    [&](std::size_t share) { indices[share].build(rows, share, shares); });

  tbb::parallel_for(std::size_t{0}, size_, [&](std::size_t row) {
    float* const products = &values_[start_of(row)];
    std::fill_n(products, row, 0.0F);
    double square = 0;
    for (const auto [key, value] : rows[row]) {
      // The row's own posting ends the loop.
      const Posting* posting = indices[InvertedIndex::share_of(key, shares)].first_posting(key);
      for (; posting->row < row; ++posting) {
        products[posting->row] += value * posting->value;
      }
      square += static_cast<double>(value) * value;
    }
    products[row] = static_cast<float>(square);
  });
}

} // namespace metarel::kernels
