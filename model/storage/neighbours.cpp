#include "model/storage/neighbours.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

namespace metarel::model {
namespace {

constexpr std::size_t sketch_bits = 8 * sizeof(Sketch);
constexpr std::size_t labels_per_byte = 4;
constexpr unsigned known_bit = 1;
constexpr unsigned holds_bit = 2;

std::size_t label_bytes(std::size_t labels) {
  return (labels + labels_per_byte - 1) / labels_per_byte;
}

unsigned label_shift(std::size_t label) {
  return 2 * static_cast<unsigned>(label % labels_per_byte);
}

Sketch sketch_in(std::string_view record) {
  Sketch sketch{};
  std::memcpy(sketch.data(), record.data(), sizeof sketch);
  return sketch;
}

Neighbours::Entry entry_in(std::string_view record, std::size_t labels) {
  Neighbours::Entry entry{std::string(record.substr(sizeof(Sketch) + label_bytes(labels))),
                          sketch_in(record)};
  for (std::size_t label = 0; label < labels; ++label) {
    const unsigned byte =
        static_cast<unsigned char>(record[sizeof(Sketch) + (label / labels_per_byte)]);
    const unsigned bits = byte >> label_shift(label);
    entry.labels.push_back((bits & known_bit) != 0 ? std::optional((bits & holds_bit) != 0)
                                                   : std::nullopt);
  }
  return entry;
}

int bits_apart(const Sketch& first, const Sketch& second) {
  int count = 0;
  for (std::size_t word = 0; word < first.size(); ++word) {
    count += std::popcount(first[word] ^ second[word]);
  }
  return count;
}

/// For each byte, its bits as -1 and 1.
constexpr auto signs_of_byte = [] {
  std::array<std::array<float, 8>, 256> signs{};
  for (unsigned byte = 0; byte < signs.size(); ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      signs[byte][bit] = ((byte >> bit) & 1U) != 0 ? 1 : -1;
    }
  }
  return signs;
}();

} // namespace

Sketch sketch_of(const kernels::Features& features) {
  Sketch sketch{};
  for (std::size_t word = 0; word < sketch.size(); ++word) {
    std::array<float, 64> sums{};
    for (const auto [key, value] : features) {
      const Hash planes = scramble(key + word);
      for (std::size_t byte = 0; byte < 8; ++byte) {
        const std::array<float, 8>& signs = signs_of_byte[(planes >> (8 * byte)) & 0xffU];
        for (std::size_t bit = 0; bit < 8; ++bit) {
          sums[(8 * byte) + bit] += value * signs[bit];
        }
      }
    }
    for (const float sum : sums) {
      sketch[word] = (sketch[word] << 1U) | (sum > 0 ? 1U : 0U);
    }
  }
  return sketch;
}

Neighbours::Neighbours(std::span<const Entry> entries) {
  std::string bytes;
  for (const Entry& entry : entries) {
    const auto sketch = std::bit_cast<std::array<char, sizeof(Sketch)>>(entry.sketch);
    bytes.append(sketch.data(), sketch.size());
    std::vector<unsigned> packed(label_bytes(entry.labels.size()));
    for (std::size_t label = 0; label < entry.labels.size(); ++label) {
      if (const std::optional<bool> holds = entry.labels[label]) {
        packed[label / labels_per_byte] |= (known_bit | (*holds ? holds_bit : 0))
                                           << label_shift(label);
      }
    }
    for (const unsigned byte : packed) {
      bytes += static_cast<char>(byte);
    }
    bytes += entry.function.substr(0, entry.function.find('\0')) + '\0';
  }
  blob_ = Blob(std::move(bytes));
}

std::vector<Neighbours::Match> Neighbours::nearest(const Sketch& sketch, std::size_t count,
                                                   std::size_t labels) const {
  std::vector<std::pair<int, std::string_view>> records;
  for (std::string_view rest = blob_.bytes(); !rest.empty();) {
    const std::size_t end = rest.find('\0', sizeof(Sketch) + label_bytes(labels));
    if (end == std::string_view::npos) {
      break;
    }
    records.emplace_back(bits_apart(sketch, sketch_in(rest)), rest.substr(0, end));
    rest.remove_prefix(end + 1);
  }
  std::ranges::stable_sort(records, {}, [](const auto& record) { return record.first; });
  std::vector<Match> matches;
  for (const auto& [apart, record] : records) {
    if (matches.size() == count) {
      break;
    }
    Entry entry = entry_in(record, labels);
    if (std::ranges::none_of(
            matches, [&](const Match& match) { return match.entry.function == entry.function; })) {
      const double angle = std::numbers::pi * apart / sketch_bits;
      matches.push_back({std::move(entry), std::max(std::cos(angle), 0.0)});
    }
  }
  return matches;
}

} // namespace metarel::model
