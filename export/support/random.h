#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace mr {

// SplitMix64. Unlike the distributions of <random>, it gives the same values everywhere.
class Random {
public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // An independent stream for one purpose.
  Random split(std::uint64_t key) const {
    return Random(Random(state_ ^ Random(key).next()).next());
  }
  Random split(const std::string& key) const {
    Random stream = *this;
    for (const char letter : key) {
      stream = stream.split(static_cast<unsigned char>(letter));
    }
    return stream;
  }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double fraction() { return static_cast<double>(next() >> 11U) / 9007199254740992.0; }
  template <class T> T pick(const std::vector<T>& all) { return all[below(all.size())]; }

private:
  std::uint64_t state_;
};

} // namespace mr
