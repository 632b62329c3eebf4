#pragma once

#include <cstdint>
#include <string_view>

namespace metarel {

/// Hashes that are the same on every platform and in every release: models and seeds rely on them.
using Hash = std::uint64_t;

/// SplitMix64's finaliser.
[[nodiscard]] constexpr Hash scramble(Hash value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
  return value ^ (value >> 31U);
}

/// Depends on the order of its arguments.
[[nodiscard]] constexpr Hash combine(Hash seed, Hash value) {
  return scramble((seed * 0x9e3779b97f4a7c15ULL) + scramble(value + 0x632be59bd9b4e019ULL));
}

/// FNV-1a, scrambled.
[[nodiscard]] inline Hash hash_text(std::string_view text) {
  Hash hash = 0xcbf29ce484222325ULL;
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3ULL;
  }
  return scramble(hash);
}

} // namespace metarel
